import assert from 'node:assert';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../../src/main/store/paths.ts';
import { removeLarge } from '../../src/main/workspace/files.ts';
import { childEnvironment } from '../../src/main/workspace/process/environment.ts';
import type { BranchAudit } from '../../src/shared/branch-audit/types.ts';
import type { Bench } from '../../test/support/bench.ts';
import { checkOut } from './audit.ts';
import type { Commit, Suite } from './commits.ts';

/** Seconds on the clock, and of processor time in the command and all that it has waited for. */
async function time({ repo, home }: Bench, ...command: string[]) {
  const script = 'TIMEFORMAT="%R %U %S"; time "$@" >/dev/null 2>&1';
  // Goalpost takes its own Node off a check's PATH, so the plain run must do without it too.
  const env = { ...childEnvironment(), GOALPOST_HOME: home, CI: '1' };
  const options = { cwd: repo, env, extendEnv: false, reject: false, stdin: 'ignore' } as const;
  const { stderr, exitCode } = await execa('bash', ['-c', script, 'bash', ...command], options);
  const [clock = 0, user = 0, system = 0] = stderr.replaceAll(',', '.').split(' ').map(Number);
  return { clock, processor: user + system, exitCode };
}

/**
 * The built `goalpost audit` of a commit against its parent, beside one run of its gates in a new folder. An audit before
 * both does the install, and finds the gates that are not given.
 */
export async function describeAuditCost(repo: string, { sha, parent }: Commit, { test, setup }: Partial<Suite>) {
  using audited = checkOut(repo, sha);
  const report = join(audited.home, 'audit.json');
  const flags = [`--base=${parent}`, `--report=${report}`];
  if (test) flags.push(`--gate=${test}`);
  if (test || setup) flags.push(`--setup=${setup ?? ''}`);
  const command = [process.execPath, join(packageRoot(), 'bin/goalpost.js'), 'audit', '.', ...flags];
  await time(audited, ...command);
  assert.ok(existsSync(report), `${sha} was not audited. Has \`npm run build\` run?`);
  // That audit's checkouts are still being removed, which would slow the plain run.
  await removeLarge(join(audited.home, 'runs'));
  const found: BranchAudit = JSON.parse(readFileSync(report, 'utf8'));

  using plain = checkOut(repo, sha);
  await time(plain, 'sh', '-c', setup ?? found.setup ?? '');
  const once = await time(plain, 'sh', '-c', test ?? found.gates.map((gate) => `( ${gate.command} )`).join('; '));
  const audit = await time(audited, ...command);

  const compare = (key: 'processor' | 'clock') =>
    `${key} ${audit[key].toFixed(2)} / ${once[key].toFixed(2)} s = ${(audit[key] / once[key]).toFixed(1)}`;
  return `exit ${audit.exitCode}, ${compare('clock')}, ${compare('processor')}`;
}
