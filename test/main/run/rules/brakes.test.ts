import { expect, test } from 'vitest';
import { type AgentAssignments, type AssignedAgent, ROLES } from '../../../../src/shared/config.ts';
import type { RunEvent } from '../../../../src/shared/events.ts';
import { planSchema } from '../../../../src/shared/plan.ts';
import { buildReport } from '../../../../src/shared/report/build.ts';
import type { SessionOutcome } from '../../../../src/shared/session.ts';
import { applyEvent, foldEvents } from '../../../../src/shared/state/fold/run.ts';
import { agentOrBlocker, retryTime } from '../../../../src/shared/state/schedule/brakes.ts';
import { workerSlots } from '../../../../src/shared/state/select.ts';
import { describeOutageEffect } from '../../../../src/shared/words/outage.ts';
import { describeSpend, spendNote, spendRows } from '../../../../src/shared/words/sessions.ts';
import { filePlan } from '../../../support/plans.ts';
import { simulate } from './simulation.ts';

const agent = (name: string): AssignedAgent => ({
  agent: name,
  kind: 'command',
  command: [name],
  billing: 'unknown',
  mcp: [],
  minutes: 1,
});
const HOUR = 3_600_000;
const ANSWERED: SessionOutcome = { end: 'answered', answer: { status: 'done', summary: '' } };

function approvedRun({ limits = {}, fallback }: { limits?: object; fallback?: AssignedAgent } = {}) {
  const plan = planSchema.parse({ version: 1, ...filePlan({ T1: {}, T2: {} }, { limits }) });
  const state = foldEvents(simulate({ plan, parallel: 3, trouble: 0, random: () => 0.5 }).events.slice(0, 2));
  const happen = (event: RunEvent, at = 0, busyMs = 0) =>
    applyEvent(state, { ...event, seq: state.seq + 1, at, busyMs });
  const casting = { ...agent('first'), fallback };
  const roles = Object.fromEntries(ROLES.map((role) => [role, casting])) as AgentAssignments['roles'];
  happen({ type: 'run-started', cast: { roles, tasks: [], sandboxed: false } });

  /** Gives the function that ends the session. */
  function start(played: AssignedAgent = casting, at = 0) {
    const session = state.sessions.length + 1;
    const unread = { key: '', purpose: '', promptBytes: 0, checkout: '' };
    happen({ type: 'session-started', session, role: 'worker', task: 'T1', casting: played, ...unread }, at);
    return (outcome: SessionOutcome, busyMs = 0) =>
      happen({ type: 'session-ended', session, outcome, retryAt: retryTime(state, 'first', outcome, at) }, at, busyMs);
  }
  const session = (outcome: SessionOutcome, { at = 0, busyMs = 0 } = {}) => start(casting, at)(outcome, busyMs);
  return {
    state,
    happen,
    start,
    session,
    cleared: (now = 0, task = 'T1') => agentOrBlocker(state, 'worker', task, now),
  };
}

test.each([
  ['usd', { usd: 2 }],
  ['tokens', { tokens: 1500 }],
  ['minutes', { minutes: 1 }],
  ['sessions', { sessions: 1 }],
])('nothing starts past the limit on %s, until it is raised', (limit, limits) => {
  const { session, cleared, happen } = approvedRun({ limits });
  expect(cleared()).toHaveProperty('casting');

  session({ ...ANSWERED, usage: { inputTokens: 1000, outputTokens: 500, usd: 2 } }, { busyMs: 60_000 });
  expect(cleared()).toMatchObject({ pause: { cause: 'brake', limit } });

  happen({ type: 'limits-raised', limits: { [limit]: 10_000 } });
  expect(cleared()).toHaveProperty('casting');
});

test("a task's own limit holds back that task alone", () => {
  const { session, cleared } = approvedRun({ limits: { task: { sessions: 1 } } });
  session(ANSWERED);
  expect(cleared(0, 'T1')).toMatchObject({ pause: { limit: 'sessions', task: 'T1' } });
  expect(cleared(0, 'T2')).toHaveProperty('casting');
});

test('a usage limit is waited out, and uses up no session', () => {
  const { session, cleared } = approvedRun({ limits: { sessions: 1 } });
  session({ end: 'usage-limit', problem: 'Limit.', resetsAt: HOUR });
  expect(cleared(HOUR - 1)).toEqual({ until: HOUR + 1000, agent: 'first' });
  expect(cleared(HOUR + 1000)).toMatchObject({ casting: { agent: 'first' } });
});

test.each(['usage-limit', 'rate-limit', 'unreachable', 'needs-person'] as const)(
  'the total and the table both leave out a session that ended as %s, and say so',
  (end) => {
    const { state, session } = approvedRun();
    session(ANSWERED);
    session({ end: 'cancelled' });
    expect(spendNote(buildReport(state).sessions)).not.toContain('cut off');
    session({ end, problem: 'Not now.' });

    const { spend, sessions } = buildReport(state);
    expect(describeSpend(spend)).toContain('2 agent sessions');
    expect(spendRows(sessions).map(([, , , count]) => count)).toEqual(['2 (+1 cut off)']);
    expect(spendNote(sessions)).toContain('cut off');
  },
);

test('the fallback stands in until the reset', () => {
  const { session, cleared } = approvedRun({ fallback: agent('second') });
  session({ end: 'usage-limit', problem: 'Limit.', resetsAt: HOUR });
  expect(cleared(0)).toMatchObject({ casting: { agent: 'second' } });
  expect(cleared(2 * HOUR)).toMatchObject({ casting: { agent: 'first' } });
});

test('the fallback also stands in at a rate limit that lasts', () => {
  const { session, cleared } = approvedRun({ fallback: agent('second') });
  const after = () => {
    session({ end: 'rate-limit', problem: '429' });
    return cleared();
  };
  expect(Array.from({ length: 3 }, after)).toMatchObject([
    { until: 5000 },
    { until: 10_000 },
    { casting: { agent: 'second' } },
  ]);
  expect(cleared(HOUR)).toMatchObject({ casting: { agent: 'first' } });
});

test('a fallback is said to stand in only for its own roles, and only while it can', () => {
  const fallback = agent('second');
  const { state, start } = approvedRun({ fallback });
  const limit: SessionOutcome = { end: 'usage-limit', problem: 'Limit.', resetsAt: HOUR };
  const said = (now = 0) => [...state.outages].map((entry) => describeOutageEffect(state, ...entry, now))[0];
  start()(limit);
  expect(said()).toMatch(/^second stands in for it until (?!.*waits)/);

  for (const role of ROLES) if (state.cast && role !== 'worker') state.cast.roles[role] = agent('first');
  expect(said()).toMatch(/^second stands in for it \(worker\) until .* Its other work waits\.$/);

  start(fallback)(limit);
  expect(said()).toMatch(/^Its work waits until/);
  expect(said(2 * HOUR)).toMatch(/^The wait is over/);
});

test('another model of the same agent stands in too, until it meets a limit of its own', () => {
  const fallback = { ...agent('first'), model: 'smaller' };
  const { start, cleared } = approvedRun({ fallback });
  const limit: SessionOutcome = { end: 'usage-limit', problem: 'Limit.', resetsAt: HOUR };
  start()(limit);
  expect(cleared()).toEqual({ casting: fallback });
  start(fallback)(limit);
  expect(cleared()).toHaveProperty('until');
});

test('sessions that fail side by side give up no sooner than one would', () => {
  const { start, cleared } = approvedRun();
  for (let round = 0; round < 29; round++) {
    for (const end of [start(), start(), start()]) end({ end: 'usage-limit', problem: 'Try again later.' });
  }
  expect(cleared()).toHaveProperty('until');
});

test('overload backs off for longer each time, and in the end waits for a person', () => {
  const { session, cleared } = approvedRun();
  const after = () => {
    session({ end: 'unreachable', problem: 'Overloaded.' });
    return cleared();
  };
  const waits = Array.from({ length: 31 }, after);
  expect(waits.slice(0, 3)).toEqual([2000, 4000, 8000].map((until) => ({ until, agent: 'first' })));
  expect(waits.at(-1)).toMatchObject({ pause: { cause: 'agent' } });
});

test('a rate limit takes a worker away, and a good session gives it back', () => {
  const { state, session } = approvedRun();
  for (let count = 0; count < 5; count++) session({ end: 'rate-limit', problem: '429' });
  expect(workerSlots(state)).toBe(1);
  session(ANSWERED, { at: HOUR });
  expect(workerSlots(state)).toBe(2);
});
