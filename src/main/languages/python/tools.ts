import { linter, runner, type Tool } from '../tool.ts';

const PYTHON_STARTUP = 'sitecustomize.py usercustomize.py sitecustomize/__init__.py *.pth';

/** `pkg.test_x.Case.test_y` is the file `pkg/test_x.py` and two selectors. */
function splitModule(operand: string, exists: (path: string) => boolean): string[] {
  if (/\/|\.py$/.test(operand) || operand === '.') return [operand];
  const parts = operand.split('.');
  const fileAt = (end: number) => `${parts.slice(0, end + 1).join('/')}.py`;
  const known = parts.findIndex((_, end) => exists(fileAt(end)));
  const end = known >= 0 ? known : parts.findIndex((part) => /^test_|_test$/.test(part));
  return end >= 0 ? [fileAt(end), ...parts.slice(end + 1)] : [parts.join('/')];
}

export const tools: Tool[] = [
  runner('pytest', {
    namesTests: 'by-hook',
    command: /^py\.?test( |$)/,
    selects: '-k',
    loads: '-c --config-file',
    valued:
      '-m -p -n -o -W -r --cov --cov-report --cov-config --cov-fail-under --ignore --deselect --rootdir --junitxml --junit-xml --tb --maxfail --timeout --durations',
    files: `conftest.py {,.}pytest.{ini,toml} .coveragerc {pytest,_pytest}.py {pytest,_pytest}/__{init,main}__.py *.{dist,egg}-info/entry_points.txt ${PYTHON_STARTUP}`,
    sections: 'tool.pytest tool:pytest pytest tool.coverage coverage project.entry-points.pytest11',
  }),
  runner('unittest', {
    namesTests: 'by-hook',
    patterns: '-p --pattern',
    startsWith: /\.py$/,
    command: /^(unittest( discover)?|((python )?manage\.py|django-admin) test)( |$)/,
    selects: '-k',
    valued: '-t --top-level-directory --settings',
    splitOperand: splitModule,
    files: `unittest.py unittest/__{init,main}__.py ${PYTHON_STARTUP}`,
  }),
  runner('doctest', { operands: undefined }),
  runner('tox', { runsOthers: true, operands: undefined, files: 'tox.toml', sections: 'tox testenv tool.tox' }),
  runner('nox', { runsOthers: true, operands: undefined, files: 'noxfile.py' }),
  linter('coverage', '.coveragerc'),
  linter('ruff', '{,.}ruff.toml', { obeysGitignore: true }),
  linter('flake8', '.flake8'),
  linter('pylint', '{,.}pylintrc'),
  linter('mypy', '{,.}mypy.ini'),
  linter('pyright', 'pyrightconfig.json'),
  linter('black', '', { obeysGitignore: true }),
  linter('isort', '.isort.cfg'),
  linter('bandit', '.bandit'),
];
