import { programOf, skipFlags } from '../common/arguments.ts';

const MODULE_TOOLS =
  /^(pytest|unittest|doctest|coverage|tox|nox|mypy|ruff|flake8|pylint|black|isort|pyright|pip|compileall)$/;

export function unwrap(argv: string[]): string[] | undefined {
  if (programOf(argv[0]) !== 'python') return undefined;
  const rest = skipFlags(argv.slice(1), ['-W', '-X']);
  return argv.at(-rest.length - 1) === '-m' && MODULE_TOOLS.test(rest[0] ?? '') ? rest : undefined;
}
