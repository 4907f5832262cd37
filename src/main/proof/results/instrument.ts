import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { programOf } from '../../languages/common/arguments.ts';
import { RESULT_READERS } from '../../languages/registry.ts';
import type { RunnerSetup } from '../../languages/results/reader.ts';
import { EXPECTATION_FILE, type Expectation, reportsFolder } from '../../languages/results/reports.ts';
import { buildShim } from '../../languages/results/shims.ts';
import { assetPath } from '../../store/paths.ts';
import { isInert, toolOf } from '../apparatus/leaves.ts';
import type { FollowedCommand } from '../apparatus/types.ts';

interface InstrumentOptions extends Pick<RunnerSetup, 'only'> {
  followed: FollowedCommand;
  /** An empty folder for this one run, which the command may write. */
  tmp: string;
  /** Whether a runner may keep its cache in the checkout, for later runs. */
  keepsCache?: boolean;
  /** The environment that the command would get anyway. */
  env?: Record<string, string | undefined>;
}

interface Instrumented {
  command: string;
  /** Variables to add to the command's environment. */
  env: Record<string, string>;
}

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode: 0o755 });
}

/** Makes the test runners under a command name every test. Without `only`, they run and exit as they would have. */
export function instrument(command: string, options: InstrumentOptions): Instrumented {
  const { followed, tmp, keepsCache, only, env: base = {} } = options;
  const { leaves, runners } = followed;
  const folder = reportsFolder(tmp);
  const env: Record<string, string> = keepsCache ? { GOALPOST_KEEPS_CACHE: '1' } : {};
  if (only) env.GOALPOST_ONLY_TESTS = `(?:${only.map(RegExp.escape).join('|')})$`;
  const scripts: string[] = [];
  const commands = leaves.map(({ argv: [first, ...args] }) => [programOf(first), ...args].join(' '));
  const leavesOf = (runner: string) => leaves.filter((leaf) => toolOf(leaf)?.tool.name === runner);
  const run: RunnerSetup = {
    commands,
    runners,
    recipeFiles: Object.keys(followed.recipes),
    base,
    folder,
    only,
    runs: (program) => leaves.some(({ argv }) => program.test(programOf(argv[0]))),
    argumentsOf: (runner) => leavesOf(runner).flatMap(({ argv }) => argv),
    overrides: (variable) => leaves.some(({ sets }) => sets.includes(variable)),
    mayBeLouder: (runner) => runners.includes(runner) && leavesOf(runner).every(({ captured }) => !captured),
    copyHooks(language, as = language) {
      cpSync(assetPath('main', 'languages', language, 'hooks'), join(folder, as), { recursive: true });
      return join(folder, as);
    },
    set(variable, value) {
      env[variable] = value;
    },
    add: (variable, entry, separator) => run.set(variable, [entry, base[variable]].filter(Boolean).join(separator)),
    shim(program, script) {
      if (base.PATH === undefined) return;
      const shims = join(folder, 'bin');
      write(join(shims, program), buildShim(shims, program, script));
      run.add('PATH', shims, delimiter);
    },
    before: (script) => scripts.push(`${script}; `),
  };
  mkdirSync(folder, { recursive: true });
  for (const reader of RESULT_READERS) reader.prepare?.(run);

  const expectation: Omit<Expectation, 'since'> = {
    runners,
    louder: runners.filter(run.mayBeLouder),
    commands,
    runsUnknown: leaves.some((leaf) => !toolOf(leaf) && !isInert(leaf)),
  };
  write(join(folder, EXPECTATION_FILE), JSON.stringify(expectation));
  return { command: scripts.join('') + command, env };
}
