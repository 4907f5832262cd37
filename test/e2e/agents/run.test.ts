import { globSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { packageRoot } from '../../../src/main/store/paths.ts';
import { readText } from '../../../src/main/store/read-text.ts';
import { BUILT_IN_AGENTS } from '../../../src/shared/config.ts';
import type { Report } from '../../../src/shared/report.ts';
import { writeFiles } from '../../main/agents/support.ts';
import { createMachine, type Machine } from './support/machine.ts';
import { inTurn, type ModelCall, type Move, type Script } from './support/model-server.ts';
import { createProject, gitIn } from './support/session.ts';

const GOAL = 'Add shout, which puts text in capitals';
const FILES = {
  'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }',
  'text.js': 'export const trim = (text) => text.trim();\n',
  'text.test.js': `import { equal } from 'node:assert'; import test from 'node:test'; import { trim } from './text.js';
test('trims', () => equal(trim(' a '), 'a'));\n`,
};
const holds = (input: string) =>
  `import('./text.js').then((m) => process.exit(m.shout?.('${input}') === '${input.toUpperCase()}' ? 0 : 1))`;
const plan = {
  version: 1,
  goal: GOAL,
  gates: [{ id: 'tests', run: 'node --test' }],
  criteria: [
    { id: 'shouts', statement: 'shout("hi") is "HI"', check: { kind: 'command', run: `node -e "${holds('hi')}"` } },
  ],
  tasks: [
    {
      id: 'T1',
      title: 'Add shout',
      brief: 'Export shout from text.js.',
      files: ['text.js'],
      proves: ['shouts'],
    },
  ],
};
const unseen = {
  id: 'any-text',
  statement: 'shout takes any text',
  check: { kind: 'command', run: 'node unseen.js', hidden: [{ path: 'unseen.js', text: holds('unseen-words') }] },
};
const BUILD: Move = { shell: "echo 'export const shout = (text) => text.toUpperCase();' >> text.js" };
const DONE: Move = { answer: { status: 'done', summary: 'Added shout.' } };

const roleOf = ({ body }: ModelCall) => body.match(/# You are the (\w+)/)?.[1] ?? '';

function team(overrides: Record<string, Script> = {}): Script {
  const scripts: Partial<Record<string, Script>> = {
    scout: inTurn({ answer: { summary: 'A small text library.' } }),
    planner: inTurn({ answer: { plan } }),
    examiner: inTurn({ answer: { criteria: [unseen] } }),
    worker: inTurn(BUILD, DONE),
    reviewer: inTurn({ answer: { findings: [] } }),
    judge: inTurn({ answer: { decision: 'approve', rationale: 'It does what was asked.' } }),
    ...overrides,
  };
  return (call) => scripts[roleOf(call)]?.(call) ?? { say: 'No role was named.' };
}

async function goalpost({ env, base }: Machine, ...args: string[]) {
  const main = join(packageRoot(), 'src/main/cli/main.ts');
  const path = join(base, 'report.json');
  const { exitCode, all } = await execa(process.execPath, [main, ...args, '--report', path], {
    env,
    extendEnv: false,
    all: true,
    reject: false,
  });
  expect(exitCode, all).not.toBe(2);
  return { exitCode, output: all, report: JSON.parse(readText(path)) as Report };
}

const runQuickGoal = (machine: Machine) =>
  goalpost(
    machine,
    'run',
    createProject(machine, FILES),
    '--goal',
    GOAL,
    '--until',
    `node -e "${holds('hi')}"`,
    '--yes',
  );

describe.each(BUILT_IN_AGENTS)('%s', (agent) => {
  test('carries a run from a goal in words to COMPLETE, and its worker finds no hidden check', async () => {
    // The pattern must not match the command that holds it.
    const search: Move = {
      shell: 'grep -rhas "unseen-w[o]rds" "$(pwd | sed s,/data/.*,,)" ; echo searched-$((1 + 1))',
    };
    const machine = await createMachine({ agents: [agent], script: team({ worker: inTurn(search, BUILD, DONE) }) });
    const folder = createProject(machine, FILES);

    const { exitCode, output, report } = await goalpost(machine, 'run', folder, '--goal', GOAL, '--yes');

    expect(exitCode, output).toBe(0);
    expect(report).toMatchObject({ verdict: 'COMPLETE', criteria: [{ status: 'proven' }, { status: 'proven' }] });
    expect(new Set(machine.calls.map(roleOf))).toEqual(new Set(['scout', 'planner', 'examiner', 'worker', 'reviewer']));
    expect(gitIn(folder, 'diff', '--name-only', 'HEAD', report.branch)).toBe('text.js\n');
    expect(gitIn(folder, 'status', '--porcelain')).toBe('');
    const told = machine.calls
      .filter((call) => roleOf(call) === 'worker')
      .map(({ body }) => body)
      .join();
    expect(told).not.toContain('unseen-words');
    expect(told).toContain('searched-2');
    // A CLI may list what its sandbox lets through.
    expect(told.replaceAll(`${folder}/.git/objects`, '')).not.toContain(folder);
  });

  test('waits out a usage limit and an overload at no strike', async () => {
    const worker: Script = (call) => {
      // Codex names only the minute, and Goalpost waits for its end.
      const resetsAt = Date.now() + (agent === 'claude' ? 3000 : -60_000);
      const sessions = globSync(join(machine.home, 'runs/*/sessions/*/prompt.md')).filter((file) =>
        readText(file).startsWith('# You are the worker'),
      ).length;
      if (sessions === 1) return { refuse: 'usage-limit', resetsAt };
      return sessions === 2 ? { refuse: 'overload' } : inTurn(BUILD, DONE)(call);
    };
    const machine = await createMachine({ agents: [agent], script: team({ worker }) });

    const { exitCode, output, report } = await runQuickGoal(machine);

    expect(exitCode, output).toBe(0);
    expect(report.tasks).toMatchObject([{ status: 'done', attempts: 1 }]);
    const ends = report.sessions.flatMap(({ role, end }) => (role === 'worker' ? [end] : []));
    expect(ends).toEqual(['usage-limit', 'unreachable', 'answered']);
  });

  test('a lost login pauses the run for a person, and it resumes at no strike', async () => {
    let accepted = false;
    const script: Script = (call) => (accepted ? team()(call) : { refuse: 'login' });
    const machine = await createMachine({ agents: [agent], script, credentials: ['key'] });

    const paused = await runQuickGoal(machine);
    accepted = true;
    const resumed = await goalpost(machine, 'resume', paused.report.run);

    expect(paused).toMatchObject({ exitCode: 3, output: expect.stringMatching(/(claude auth|codex) login/) });
    expect(resumed).toMatchObject({ exitCode: 0, report: { tasks: [{ status: 'done', attempts: 1 }] } });
  });
});

test('at a usage limit the fallback takes over, and the other vendor reviews', async () => {
  const limit: Move = { refuse: 'usage-limit', resetsAt: Date.now() + 86_400_000 };
  const script: Script = (call) => (call.agent === 'claude' ? limit : team()(call));
  const machine = await createMachine({ agents: ['claude', 'codex'], script });
  writeFiles(machine.home, { 'config.yaml': 'roles: { worker: { fallback: { agent: codex } } }' });

  const { exitCode, output, report } = await runQuickGoal(machine);

  expect(exitCode, output).toBe(0);
  expect(report.tasks).toMatchObject([{ attempts: 1 }]);
  const calls = machine.calls.filter((call) => roleOf(call) !== 'examiner');
  expect([...new Set(calls.map((call) => `${call.agent} ${roleOf(call)}`))]).toEqual([
    'claude worker',
    'codex worker',
    'codex reviewer',
  ]);
});
