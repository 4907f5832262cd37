import type { Project } from './projects.ts';

/** A suite in `sh` that speaks TAP: named tests at next to no cost. Each line says what a file must hold. */
export const suite = (tests: Record<string, string>) => ({
  'tests/run.sh': [
    'status=0',
    `echo 1..${Object.keys(tests).length}`,
    ...Object.entries(tests).map(
      ([name, holds], index) =>
        `if ${holds}; then echo "ok ${index + 1} - ${name}"; else echo "not ok ${index + 1} - ${name}"; status=1; fi`,
    ),
    'exit $status\n',
  ].join('\n'),
});

export const ONE = 'grep -qx 1 one.txt';
export const TWO = 'grep -qx 2 two.txt';
export const DONE = { 'done.txt': 'yes\n' };

export const tap: Project = {
  files: { 'one.txt': '1\n', 'two.txt': '2\n', ...suite({ one: ONE, two: TWO }) },
  gates: [{ id: 'tests', run: 'sh tests/run.sh' }],
  criteria: ['test -f done.txt'],
};

export const bare: Project = { files: { 'main.sh': 'true\n' }, criteria: tap.criteria };
