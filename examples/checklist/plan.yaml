version: 1
goal: Bring the README in line with the style guide
criteria:
  - id: style
    statement: README.md follows the style guide
    check: { kind: checklist, file: style.md }
tasks:
  - id: T1
    title: Rewrite the README
    brief: Rewrite README.md so that it meets every item of style.md.
    files: [README.md]
    proves: [style]
