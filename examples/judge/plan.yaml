version: 1
goal: Make the help text understandable
gates:
  - { id: resizes, run: node resize.mjs 400 200 100 | grep -qx 100x50 }
criteria:
  - id: help
    statement: Someone who has never seen the program can use it from its help text alone
    check: { kind: judge, render: node resize.mjs --help }
tasks:
  - id: T1
    title: Rewrite the help text
    brief: Say what the program does, explain each argument, and give one example with its output.
    files: [resize.mjs]
    proves: [help]
