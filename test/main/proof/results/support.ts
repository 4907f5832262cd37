import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { followCommand } from '../../../../src/main/proof/apparatus/follow.ts';
import { instrument } from '../../../../src/main/proof/results/instrument.ts';
import { readTestResults } from '../../../../src/main/proof/results/read.ts';
import type { TestResults } from '../../../../src/main/proof/results/types.ts';
import { scriptCall, shellPath } from '../../../../src/main/workspace/process/shell.ts';
import { type Files, treeOf } from '../apparatus/support.ts';

const RUNNERS = join(import.meta.dirname, '../../../runners/node_modules');

export interface RunOptions {
  /** Leaves the command as it is, so that only its output can be read. */
  plain?: boolean;
  /** Links in the JavaScript runners of test/runners. */
  runners?: boolean;
  env?: Record<string, string>;
  only?: string[];
}

/** Runs a command in a new project, as a check would, and reads its results. */
export async function runProject(files: Files, command: string, options: RunOptions = {}) {
  const root = mkdtempSync(join(tmpdir(), "goalpost résults '"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const [cwd, tmp] = [join(root, 'project'), join(root, 'tmp')];
  for (const folder of [cwd, tmp]) mkdirSync(folder);
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text, { mode: 0o755 });
  }
  if (options.runners) {
    if (!existsSync(RUNNERS)) throw new Error('Run `npm ci --prefix test/runners` first.');
    symlinkSync(RUNNERS, join(cwd, 'node_modules'));
  }

  const inherited = Object.entries(process.env).filter(([name]) => !/^(VITEST|TEST$|npm_|NODE_)/.test(name));
  const base = { ...Object.fromEntries(inherited), CI: '1', ...options.env };
  const followed = await followCommand(treeOf(files), command, '');
  const prepared = options.plain
    ? { command, env: {} }
    : instrument(command, { followed, tmp, env: base, only: options.only });
  const call = scriptCall(`exec 2>&1\n${prepared.command}`);
  const { status, stdout } = spawnSync(shellPath(), call.args, {
    cwd,
    env: { ...base, ...prepared.env, ...call.env },
    encoding: 'utf8',
  });
  const results = await readTestResults({ output: stdout, tmp, cwd });
  return { status, output: stdout, results, lines: linesOf(results) };
}

const linesOf = (results: TestResults | undefined): string[] | undefined =>
  results?.tests.map(({ status, name }) => `${status} ${name}`).sort();
