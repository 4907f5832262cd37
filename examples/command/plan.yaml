version: 1
goal: Read durations with several units
gates:
  - { id: tests, run: npm test }
criteria:
  - id: compound
    statement: toSeconds("1h30m") is 5400
    check: { kind: command, run: node --test accept/compound.test.js }
  - id: any-compound
    statement: toSeconds adds up any mix of hours, minutes and seconds
    check:
      kind: command
      run: node unseen.js
      hidden:
        - path: unseen.js
          text: |
            import assert from 'node:assert/strict';
            import { toSeconds } from './src/duration.js';
            assert.equal(toSeconds('2h5m7s'), 7507);
tasks:
  - id: T1
    title: Add up the parts of a duration
    brief: Make toSeconds accept any run of number and unit pairs (h, m, s) and return their sum.
    files: ["src/**", "test/**"]
    proves: [compound, any-compound]
