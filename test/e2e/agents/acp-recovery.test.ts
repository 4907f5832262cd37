import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { CLI_SOURCE, writeFiles } from '../../support/bench.ts';
import { createAcpMachine, isCallOf } from './support/acp-machine.ts';
import { inTurn, type Script } from './support/model-server.ts';
import { createProject } from './support/session.ts';
import { BUILD, DONE, FILES, GOAL, goalpost, holds, team } from './support/team.ts';

/** The command line of each process that works in this folder, or has it in its environment. */
const processesIn = (folder: string) =>
  readdirSync('/proc').flatMap((pid) => {
    try {
      const read = (file: string) => readFileSync(`/proc/${pid}/${file}`, 'utf8').replaceAll('\0', ' ').trim();
      return `${readlinkSync(`/proc/${pid}/cwd`)} ${read('environ')}`.includes(folder) ? [read('cmdline')] : [];
    } catch {
      return [];
    }
  });

test.runIf(process.platform === 'linux').each([
  ['opencode', 'gemini'],
  ['gemini', 'copilot'],
  ['copilot', 'opencode'],
] as const)(
  '%s meets a usage limit, and %s, which stands in, ends with a crash of Goalpost',
  async (spent, standIn) => {
    // Copilot would try again for a minute.
    const limit = { refuse: 'usage-limit', headers: { 'retry-after': spent === 'copilot' ? '1' : '3600' } } as const;
    const lingers = { shell: 'setsid env -i sleep 601 >/dev/null 2>&1 & sleep 602' };
    // Only the first session builds, so the run needs its work to outlast both the limit and the crash.
    let worker: Script = (call) => (isCallOf(standIn, call) ? lingers : call.turn ? limit : BUILD);
    const machine = await createAcpMachine(spent, team({ worker: (call) => worker(call) }), standIn);
    const roles = { default: { agent: standIn }, worker: { agent: spent, fallback: { agent: standIn } } };
    writeFiles(machine.home, { 'config.yaml': JSON.stringify({ roles }) });
    const goal = ['--goal', GOAL, '--until', `node -e "${holds('hi')}"`, '--yes'];
    const owner = execa(process.execPath, [CLI_SOURCE, 'run', createProject(machine, FILES), ...goal], {
      env: machine.env,
      extendEnv: false,
      reject: false,
    });
    onTestFinished(() => void owner.kill());
    const running = () => processesIn(machine.base);

    await expect
      .poll(running, { timeout: 120_000, interval: 500 })
      .toEqual(expect.arrayContaining(['sleep 601', 'sleep 602']));
    owner.kill('SIGKILL');
    await owner;
    await expect.poll(running, { timeout: 10_000 }).toEqual([]);
    // Resuming tries the first agent again.
    worker = inTurn(DONE);
    const [run = ''] = readdirSync(`${machine.home}/runs`);
    const { exitCode, output, report } = await goalpost(machine, 'resume', run);

    expect(exitCode, output).toBe(0);
    expect(report).toMatchObject({ verdict: 'COMPLETE', tasks: [{ attempts: 1 }] });
    const ends = report.sessions.flatMap(({ role, agent, end }) => (role === 'worker' ? `${agent} ${end}` : []));
    expect(ends).toEqual([`${spent} usage-limit`, `${standIn} cancelled`, `${spent} answered`]);
    await expect.poll(running, { timeout: 10_000 }).toEqual([]);
  },
);
