import { linter, runner, type Tool } from '../tool.ts';

const PYTHON_STARTUP = 'sitecustomize.py usercustomize.py sitecustomize/__init__.py *.pth';

export const tools: Tool[] = [
  runner('pytest', {
    command: /^py\.?test( |$)/,
    selects: '-k',
    loads: '-c --config-file',
    valued:
      '-m -p -n -o -W -r --cov --cov-report --cov-config --cov-fail-under --ignore --deselect --rootdir --junitxml --junit-xml --tb --maxfail --timeout --durations',
    files: `conftest.py {,.}pytest.{ini,toml} .coveragerc {pytest,_pytest}.py {pytest,_pytest}/__{init,main}__.py *.{dist,egg}-info/entry_points.txt ${PYTHON_STARTUP}`,
    sections: 'tool.pytest tool:pytest pytest tool.coverage coverage project.entry-points.pytest11',
  }),
  runner('unittest', {
    patterns: '-p --pattern',
    startsWith: /\.py$/,
    command: /^(unittest( discover)?|((python )?manage\.py|django-admin) test)( |$)/,
    selects: '-k',
    valued: '-t --top-level-directory --settings',
    operands: 'modules',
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
