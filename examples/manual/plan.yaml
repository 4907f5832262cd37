version: 1
goal: Make the recipe easy to read on a phone
criteria:
  - id: readable
    statement: The recipe can be read on a phone at arm's length
    check:
      kind: manual
      serve: node server.mjs
      steps:
        - Open the page in a window as narrow as a phone
        - Read it at arm's length, without zooming or scrolling sideways
tasks:
  - id: T1
    title: Fit the page to small screens
    brief: Add a viewport tag, let the text wrap to the screen, and make it at least 18px.
    files: [index.html]
    proves: [readable]
