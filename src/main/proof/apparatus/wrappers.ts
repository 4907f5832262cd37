import { programOf, skipFlags, words } from './arguments.ts';

/** Programs that run the rest of their arguments, each with its flags that take a value. */
const WRAPPERS: Record<string, string> = {
  env: '-u',
  exec: '',
  time: '-f -o',
  nice: '-n',
  nohup: '',
  timeout: '-s -k',
  xargs: '-n -P -I -L',
  'xvfb-run': '-s',
  'cross-env': '',
  dotenv: '-e -c -v',
  npx: '-p --package',
  pnpx: '',
  bunx: '',
  uvx: '--from --with',
  corepack: '',
  'npm exec': '-p --package',
  'pnpm exec': '',
  'pnpm dlx': '',
  'yarn exec': '',
  'yarn dlx': '',
  'bundle exec': '',
  'uv run': '--with --python -p --group --extra --project --package --env-file',
  'poetry run': '',
  'pipenv run': '',
  'pdm run': '',
  'hatch run': '',
  'pipx run': '',
  'coverage run': '--source --rcfile --omit --include --data-file',
  c8: '-r --reporter -x --exclude -n --include -o --reports-dir -c --config --lines --branches --functions --statements --src',
  nyc: '-r --reporter -x --exclude -n --include -i --require --report-dir --nycrc-path --lines --branches --functions --statements',
};
const MEASURING = /^(c8|nyc|coverage)$/;
const MODULE_TOOLS = /^(pytest|unittest|coverage|tox|nox|mypy|ruff|flake8|pylint|black|isort|pyright|pip|compileall)$/;

export const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;

interface Unwrapped {
  argv: string[];
  sets: string[];
  /** Coverage tools that were taken off. */
  around: string[];
}

export function unwrap(argv: string[], sets: string[] = [], around: string[] = []): Unwrapped {
  const [first = '', second = ''] = argv;
  const assigned = ASSIGNMENT.exec(first)?.[1];
  if (assigned) return unwrap(argv.slice(1), [...sets, assigned], around);

  const program = programOf(first);
  if (program === 'python') {
    const rest = skipFlags(argv.slice(1), ['-W', '-X']);
    const isTool = argv.at(-rest.length - 1) === '-m' && MODULE_TOOLS.test(rest[0] ?? '');
    if (isTool) return unwrap(rest, sets, around);
  }
  const key = [`${program} ${second}`, program].find((name) => Object.hasOwn(WRAPPERS, name));
  if (!key) return { argv, sets, around };

  const rest = skipFlags(argv.slice(words(key).length), words(WRAPPERS[key])).slice(program === 'timeout' ? 1 : 0);
  if (!MEASURING.test(program)) return unwrap(rest, sets, around);
  if (/^(report|check-coverage|merge|)$/.test(rest[0] ?? '')) return { argv, sets, around };
  return unwrap(rest[0]?.endsWith('.py') ? ['python', ...rest] : rest, sets, [...around, program]);
}
