import { delimiter } from 'node:path';
import type { ResultReader } from '../results/reader.ts';
import { keepInVariable } from '../results/shims.ts';

const PYTHON = /^(python|py\.?test|unittest|tox|nox|coverage|django-admin)$|\.py$/;
const PROGRAMS = ['python', 'python3', 'pytest', 'coverage', 'django-admin'];

export const results: ResultReader = {
  prepare(run) {
    if (!run.runs(PYTHON)) return;
    const hooks = run.copyHooks('python');
    run.add('PYTHONPATH', hooks, delimiter);
    if (run.runners.includes('tox') || run.recipeFiles.some((file) => file.endsWith('tox.ini')))
      run.add('TOX_OVERRIDE', 'testenv.pass_env+=PYTHONPATH', ';');
    if (!run.overrides('PYTHONPATH')) return;
    for (const program of PROGRAMS) run.shim(program, keepInVariable('PYTHONPATH', hooks, delimiter));
  },
};
