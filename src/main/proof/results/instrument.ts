import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { programOf } from '../apparatus/arguments.ts';
import { isInert, toolOf } from '../apparatus/leaves.ts';
import { HOOKED_RUNNER } from '../apparatus/tools.ts';
import type { Followed, Leaf } from '../apparatus/types.ts';
import { NODE_HOOK } from './node-hook.ts';
import { PYTHON_HOOKS } from './python-hooks.ts';
import { EXPECTATION_FILE, type Expectation, reportsFolder } from './reports.ts';
import { buildShim, DROP_QUIET, keepInVariable } from './shims.ts';

interface InstrumentOptions {
  followed: Followed;
  /** An empty folder for this one run, which the command may write. */
  tmp: string;
  /** The environment that the command would get anyway. */
  env?: Record<string, string | undefined>;
}

interface Instrumented {
  command: string;
  /** To be laid over the command's environment. */
  env: Record<string, string>;
}

const PYTHON = /^(python|py\.?test|unittest|tox|nox|coverage|django-admin)$|\.py$/;

const PYTHON_PROGRAMS = ['python', 'python3', 'pytest', 'coverage', 'django-admin'];

const runnerOf = (leaf: Leaf) => toolOf(leaf)?.tool.name;

/** Makes the test runners under a command name every test, without changing what they run or how they exit. */
export function instrument(command: string, { followed, tmp, env: base = {} }: InstrumentOptions): Instrumented {
  const folder = reportsFolder(tmp);
  const shims = join(folder, 'bin');
  const env: Record<string, string> = {};
  const add = (name: string, entry: string, separator: string) => {
    env[name] = [entry, base[name]].filter(Boolean).join(separator);
  };
  const write = (path: string, text: string) => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { mode: 0o755 });
  };
  const shim = (program: string, prepare: string) => {
    write(join(shims, program), buildShim(shims, program, prepare));
    add('PATH', shims, delimiter);
  };
  const { leaves } = followed;
  const overrides = (name: string) => base.PATH !== undefined && leaves.some(({ sets }) => sets.includes(name));
  // Output that something else reads must stay as it is.
  const mayBeLouder = (runner: string) => {
    const runs = leaves.filter((leaf) => runnerOf(leaf) === runner);
    return runs.length > 0 && runs.every(({ captured }) => !captured);
  };

  // Coverage tools pass over node_modules.
  const hook = join(folder, 'node_modules', 'hook.cjs');
  const preload = `--require ${JSON.stringify(hook)}`;
  write(hook, NODE_HOOK);
  add('NODE_OPTIONS', preload, ' ');
  if (overrides('NODE_OPTIONS')) shim('node', keepInVariable('NODE_OPTIONS', preload, ' '));

  if (leaves.some(({ argv }) => PYTHON.test(programOf(argv[0])))) {
    const python = join(folder, 'python');
    for (const [name, text] of Object.entries(PYTHON_HOOKS)) write(join(python, name), text);
    add('PYTHONPATH', python, delimiter);
    const inTox =
      followed.runners.includes('tox') || Object.keys(followed.recipes).some((file) => file.endsWith('tox.ini'));
    if (inTox) add('TOX_OVERRIDE', 'testenv.pass_env+=PYTHONPATH,PYTEST_ADDOPTS', ';');
    if (overrides('PYTHONPATH')) {
      for (const program of PYTHON_PROGRAMS) shim(program, keepInVariable('PYTHONPATH', python, delimiter));
    }
    if ((inTox || overrides('PYTHONPATH')) && mayBeLouder('pytest')) add('PYTEST_ADDOPTS', '-vv', ' ');
  }

  const isQuiet = (leaf: Leaf) =>
    runnerOf(leaf) === 'cargo test' && leaf.argv.some((arg) => /^(-q|--quiet)$/.test(arg));
  if (base.PATH !== undefined && mayBeLouder('cargo test') && leaves.some(isQuiet)) shim('cargo', DROP_QUIET);

  // `-v` would make `go build` and `go run` talk too. Asking go keeps the flags of `go env -w`.
  const goIsLouder = mayBeLouder('go test');
  if (goIsLouder && overrides('GOFLAGS')) shim('go', keepInVariable('GOFLAGS', '-test.v=true', ' '));
  const prefix = goIsLouder ? 'export GOFLAGS="$(go env GOFLAGS 2>/dev/null) -test.v=true"; ' : '';

  const expectation: Expectation = {
    runners: followed.runners,
    goIsVerbose: goIsLouder,
    mayWriteXml: leaves.some((leaf) => {
      const tool = toolOf(leaf)?.tool;
      return tool ? tool.kind === 'runner' && !HOOKED_RUNNER.test(tool.name) : !isInert(leaf);
    }),
  };
  write(join(folder, EXPECTATION_FILE), JSON.stringify(expectation));
  return { command: prefix + command, env };
}
