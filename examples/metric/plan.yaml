version: 1
goal: Halve the comparisons that sort makes
gates:
  - { id: tests, run: npm test }
criteria:
  - id: comparisons
    statement: Sorting 1,000 values takes at most half as many comparisons
    check:
      kind: metric
      run: node bench.js
      extract: 'comparisons: ([\d,]+)'
      better: lower
      improve_by: 50
tasks:
  - id: T1
    title: Sort with fewer comparisons
    brief: Comparisons are expensive for our callers. Make sort need fewer of them, and keep it stable.
    files: ["src/**"]
    proves: [comparisons]
