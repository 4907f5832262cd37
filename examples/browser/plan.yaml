version: 1
goal: Let visitors sign up for a plot
criteria:
  - id: sign-up
    statement: A visitor on a phone can sign up, and is told what they asked for
    check:
      kind: browser
      serve: node server.mjs
      steps:
        - viewport: 390x844
        - goto: /
        - { type: someone@example.com, into: Email }
        - { choose: Large, in: Plot size }
        - click: Sign up
        - see: Large plot reserved for someone@example.com
        - not_see: Sign-up opens soon
tasks:
  - id: T1
    title: Add the sign-up form
    brief: >
      Replace the notice with a form: a field labelled "Email", a choice labelled "Plot size" (Small, Large) and a
      "Sign up" button. Submitting shows "<size> plot reserved for <email>".
    files: [index.html]
    proves: [sign-up]
