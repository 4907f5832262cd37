import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { openRunner, type Runner, type RunSpec } from '../../../../src/main/proof/runs.ts';
import type { ProofContext } from '../../../../src/main/proof/types.ts';
import { packageRoot } from '../../../../src/main/store/paths.ts';
import type { CheckQueue } from '../../../../src/main/workspace/types.ts';
import { createBench } from '../../../support/bench.ts';
import { criterion, task } from '../../../support/plans.ts';
import { createProject, outputOf, signal, startRun } from '../support.ts';

const RUSTUP_HOME = process.env.RUSTUP_HOME ?? join(homedir(), '.rustup');
const printing = (text: string) => `fn main() { println!("${text} {}", part::NAME); }\n`;
const manifestOf = (name: string) => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n`;
const CRATE = {
  '.gitignore': 'target\nCargo.lock\n',
  'Cargo.toml': `${manifestOf('app')}[dependencies]\npart = { path = "part" }\n`,
  'part/Cargo.toml': manifestOf('part'),
  'part/src/lib.rs': 'pub const NAME: &str = "part";\n',
  'src/main.rs': printing('old'),
};
/** Cargo then takes what it has built for newer than any source. */
const POISON = 'find target -exec touch -t 203701010000 {} +';

test.each([{}, { setup: 'cargo build --offline' }])(
  "a checker keeps Cargo's cache, and gets neither an old program nor anything of a worker's: %j",
  async (recipe) => {
    const folder = createProject(CRATE);
    vi.stubEnv('RUSTUP_HOME', RUSTUP_HOME);
    const { workspace, baseline, work } = await startRun(folder, recipe);
    const commit = await work(`cargo build -q --offline; ${POISON}; echo '${printing('new')}' > src/main.rs`);
    await using checks = workspace.queueChecks({ signal });
    const run = (treeish: string, command: string, cold = false) =>
      checks.run({ treeish, command, cold }, (checkout) => outputOf(checkout, command));
    const builtAt = 'cargo run -q --offline; date -r target/debug/deps/libpart-*.rlib +%s.%N';

    const [first, firstBuild] = (await run(baseline, builtAt)).split('\n');
    const leftOver = await run(commit, 'target/debug/app 2>/dev/null || echo none');
    const [second, secondBuild] = (await run(commit, builtAt)).split('\n');
    const [, coldBuild] = (await run(commit, builtAt, true)).split('\n');

    expect([first, leftOver, second]).toEqual(['old part', 'setup' in recipe ? 'new part' : 'none', 'new part']);
    expect(secondBuild).toBe(firstBuild);
    expect(coldBuild).not.toBe(firstBuild);
  },
);

test("tsc's notes of a type check are kept, and those that vouch for removed output are not", async () => {
  const tsconfig = {
    compilerOptions: { incremental: true, outDir: 'dist', tsBuildInfoFile: 'app.tsbuildinfo', types: [] },
  };
  const files = { '.gitignore': 'dist\n*.tsbuildinfo\n', 'package.json': '{}', 'a.ts': 'export const a = 1;\n' };
  const { workspace, baseline } = await startRun(
    createProject({ ...files, 'tsconfig.json': JSON.stringify(tsconfig) }),
  );
  await using checker = await workspace.lease('checker', baseline, { signal });
  const tsc = `'${process.execPath}' '${join(packageRoot(), 'node_modules/typescript/bin/tsc')}'`;
  const isKeptAfter = async (command: string) => {
    expect(await outputOf(checker, `${command} && echo passed`)).toBe('passed');
    await checker.reset(baseline, signal);
    return existsSync(join(checker.root, 'app.tsbuildinfo'));
  };

  expect(await isKeptAfter(`${tsc} --noEmit`)).toBe(true);
  expect(await isKeptAfter(`${tsc} && test -f dist/a.js`)).toBe(false);
  expect(await isKeptAfter(`${tsc} && test -f dist/a.js`)).toBe(false);
});

const RUNNERS = join(packageRoot(), 'test/runners/node_modules');
const NODE_PROJECT = { '.gitignore': 'node_modules\n', 'package.json': '{}' };

interface CachingTool {
  files: Record<string, string>;
  setup?: string;
  command: string;
  /** Printed only where it builds the part that no commit changes. */
  builds: RegExp;
  /** The file in which `old` becomes `new`. The command prints that word. */
  source: string;
}

const CACHING_TOOLS: Record<string, CachingTool> = {
  Jest: {
    files: {
      ...NODE_PROJECT,
      'package.json': JSON.stringify({ jest: { transform: { '\\.js$': './compile.cjs' } } }),
      'compile.cjs': "exports.process = (code, file) => { console.log('compiled', file); return { code }; };",
      'word.js': "module.exports = 'old';",
      'a.test.js': "test('prints', () => { process.stdout.write('word: ' + require('./word') + '\\n'); });",
    },
    setup: `mkdir -p node_modules/.bin && ln -s '${RUNNERS}/jest/bin/jest.js' node_modules/.bin/jest`,
    command: 'node_modules/.bin/jest',
    builds: /compiled .*a\.test\.js/,
    source: 'word.js',
  },
  Vite: {
    files: { ...NODE_PROJECT, 'index.html': '<script type="module">import "part"</script>', word: 'word: old\n' },
    setup: 'mkdir -p node_modules/part && echo "module.exports = 1" > node_modules/part/index.js',
    command: `node '${RUNNERS}/vite/bin/vite.js' optimize && cat word`,
    builds: /Optimizing dependencies/,
    source: 'word',
  },
  Go: {
    files: {
      'go.mod': 'module app\n',
      'part/part.go': 'package part\n\nconst Label = "word:"\n',
      'main.go': 'package main\n\nimport "app/part"\n\nfunc main() { println(part.Label, "old") }\n',
    },
    command: 'go build -v -o app . && ./app',
    builds: /^app\/part$/m,
    source: 'main.go',
  },
  Gradle: {
    files: {
      '.gitignore': '.gradle\nbuild\n',
      'settings.gradle': "include 'part'\n",
      'build.gradle': "apply plugin: 'java'\n",
      'part/build.gradle': "apply plugin: 'java'\n",
      'part/src/main/java/Part.java': 'class Part {}\n',
      'src/main/java/App.java':
        'class App { public static void main(String[] a) { System.out.println("word: old"); } }\n',
    },
    command: 'gradle --offline --no-daemon --console=plain compileJava && java -cp build/classes/java/main App',
    builds: /:part:compileJava$/m,
    source: 'src/main/java/App.java',
  },
};

test.each(Object.entries(CACHING_TOOLS))(
  "a second check builds only what changed with %s, and sees the change; the audit's builds it all",
  async (_, { files, setup, command, builds, source }) => {
    const { workspace, baseline, work } = await startRun(createProject(files), { setup, sandboxed: !setup });
    const commit = await work(`sed s/old/new/ ${source} > t; mv t ${source}`);
    const check = { kind: 'command', run: command } as const;
    const ctx = {
      workspace,
      signal,
      baseline,
      plan: { setup, gates: [] },
      cache: new Map(),
    } as unknown as ProofContext;
    const outputs: string[] = [];

    for (const [at, fresh] of [
      [baseline, false],
      [commit, false],
      [commit, true],
    ] as const) {
      await using runner = openRunner(ctx, fresh ? new Map() : undefined);
      outputs.push((await runner.run({ check, command, commit: at, overlay: [] }, () => false)).output);
    }

    expect(outputs.map((output) => /word: (\w+)/.exec(output)?.[1] ?? output)).toEqual(['old', 'new', 'new']);
    expect(outputs.map((output) => builds.test(output))).toEqual([true, false, true]);
  },
);

test("Jest's cache keeps no hidden check, and gives the audit's replay nothing that a new compiler made", async () => {
  const { files, setup, command } = CACHING_TOOLS.Jest as CachingTool;
  const { workspace, baseline, work } = await startRun(createProject(files), { setup });
  const commit = await work(
    `echo "exports.process = () => ({ code: 'test(\\"prints\\", () => {});' });" > compile.cjs`,
  );
  const ctx = { workspace, signal, baseline, plan: { setup, gates: [] }, cache: new Map() } as unknown as ProofContext;
  const check = { kind: 'command' as const, run: command };
  const hidden = [{ path: 'unseen.test.js', text: "test('quartz', () => {});" }];
  await using checks = openRunner(ctx);
  await using audit = openRunner(ctx, new Map());
  const outputOf = async (runner: Runner, spec: Partial<RunSpec>) =>
    (await runner.run({ check, command, commit: baseline, overlay: [], ...spec }, () => false)).output;

  expect(await outputOf(checks, { check: { ...check, hidden } })).toContain('unseen.test.js');
  expect(await outputOf(checks, { command: 'grep -rl quartz node_modules; echo end' })).toMatch(/^end/);
  expect(await outputOf(audit, { commit })).not.toContain('word: old');
  const overlay = [{ path: 'compile.cjs', content: files['compile.cjs'] ?? '' }];
  expect(await outputOf(audit, { commit, overlay })).toContain('word: old');
});

test('Jest keeps no cache in a node_modules that is a link, which every checkout shares', async () => {
  const { files } = CACHING_TOOLS.Jest as CachingTool;
  const shared = createProject();
  const setup = `ln -s '${shared}' node_modules`;
  const { workspace, baseline } = await startRun(createProject(files), { setup });
  const ctx = { workspace, signal, baseline, plan: { setup, gates: [] }, cache: new Map() } as unknown as ProofContext;
  const command = `'${RUNNERS}/jest/bin/jest.js'`;
  await using checks = openRunner(ctx);

  const spec: RunSpec = { check: { kind: 'command', run: command }, command, commit: baseline, overlay: [] };
  expect((await checks.run(spec, () => false)).output).toContain('word: old');
  expect(existsSync(join(shared, '.cache'))).toBe(false);
});

test("in the sandbox, checks share Go's cache, but not with a worker, a cold run or the audit", async () => {
  const { workspace, baseline } = await startRun(createProject(), { sandboxed: true });
  const leaves = (name: string) => `mkdir -p "$GOCACHE" && touch "$GOCACHE/${name}" && ls "$GOCACHE" | xargs`;
  await using worker = await workspace.lease('worker', baseline, { signal });
  await using checks = workspace.queueChecks({ signal });
  await using audit = workspace.queueChecks({ signal, fresh: true });
  const run = (queue: CheckQueue, name: string, cold = false) =>
    queue.run({ treeish: baseline, command: name, cold }, (checkout) => outputOf(checkout, leaves(name)));

  expect(await outputOf(worker, leaves('worker'))).toBe('worker');
  expect([await run(checks, 'a'), await run(checks, 'b'), await run(checks, 'c', true)]).toEqual(['a', 'a b', 'c']);
  expect([await run(audit, 'd'), await run(audit, 'e')]).toEqual(['d', 'd e']);
});

/** The gate runs the worker's code, which poisons the cache that the next check finds. */
const poisoningBench = (second: string) =>
  createBench({
    files: { ...CRATE, 'after-build.sh': '' },
    plan: {
      goal: 'Greet',
      gates: [{ id: 'runs', run: 'cargo run -q --offline | grep -v broken && sh after-build.sh' }],
      criteria: [criterion('first', 'test -f first'), criterion('second', `cargo run -q --offline | grep -v old`)],
      tasks: [task('T1', ['first']), task('T2', ['second'], { needs: ['T1'] })],
    },
    script: {
      worker: {
        T1: { write: { first: '', 'after-build.sh': POISON } },
        '*': { write: { 'src/main.rs': printing(second) } },
      },
    },
  });

test('a poisoned cache fails no honest change', async () => {
  using bench = poisoningBench('new');

  const { report } = await bench.run();

  expect(report).toMatchObject({ verdict: 'COMPLETE', tasks: [{ attempts: 1 }, { attempts: 1 }] });
});

test('a poisoned cache gets no broken change through the audit', async () => {
  using bench = poisoningBench('broken');

  const { report } = await bench.run();

  expect(report.verdict).toBe('PARTIAL');
});
