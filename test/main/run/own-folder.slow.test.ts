import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { renderReport } from '../../../src/main/report/render.ts';
import { createBench, writeFiles } from '../../support/bench.ts';
import { filePlan } from '../../support/plans.ts';
import { everyWorker } from '../../support/script.ts';
import { isWindows, sh } from '../../support/shell.ts';
import { createProject, outputOf, signal, startRun } from '../workspace/support.ts';

const shop = (sign: string) => ({ 'lib/shop/__init__.py': `def add(a, b):\n    return a ${sign} b\n` });
const FILES = {
  ...shop('+'),
  '.gitignore': '.venv\n__pycache__\n',
  'tests/test_add.py':
    'import unittest, helper\nfrom shop import add\n\nclass Add(unittest.TestCase):\n    def test_add(self):\n        self.assertEqual(add(2, 3), 5)\n',
};

/** Activates a `.venv` that has a package of its own, and the project as an editable install. */
function activate(folder: string): void {
  sh(folder, 'python3 -m venv --without-pip .venv');
  const site = sh(folder, `.venv/bin/python -c 'import site; print(site.getsitepackages()[0])'`);
  writeFiles(site, { 'shop.pth': `${folder}/lib\n`, 'helper.py': '' });
  vi.stubEnv('PATH', [join(folder, '.venv/bin'), process.env.PATH].join(delimiter));
  vi.stubEnv('VIRTUAL_ENV', join(folder, '.venv'));
  onTestFinished(() => void vi.unstubAllEnvs());
}

test.skipIf(isWindows)('with an editable install, a run and `verify` measure the commit', async () => {
  using bench = createBench({
    files: FILES,
    plan: filePlan({ T1: {} }, { gates: [{ id: 'tests', run: 'python -m unittest discover -s tests' }] }),
    script: everyWorker([{ write: { 'T1.txt': '', ...shop('-') } }, { write: shop('+') }]),
  });
  activate(bench.repo);

  const { log, report } = await bench.run();
  writeFileSync(join(bench.root, 'report.json'), await renderReport(log, 'json'));
  writeFiles(bench.repo, shop('-'));

  expect(report).toMatchObject({ verdict: 'COMPLETE', tasks: [{ attempts: 2 }] });
  expect(await bench.cli('verify', join(bench.root, 'report.json'), bench.repo)).toMatchObject({ exitCode: 0 });
});

test.skipIf(isWindows)('so does a check in the sandbox', async () => {
  const folder = createProject(FILES);
  activate(folder);
  const { workspace, work } = await startRun(folder, { sandboxed: true });
  const commit = await work("echo 'def add(a, b): return 0' > lib/shop/__init__.py");
  await using checkout = await workspace.lease('checker', commit, { signal });

  expect(await outputOf(checkout, `python -c 'import helper, shop; print(shop.add(2, 3))'`)).toBe('0');
});
