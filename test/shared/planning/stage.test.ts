import { expect, test } from 'vitest';
import type { Source } from '../../../src/shared/planning/events.ts';
import { initialPlanning } from '../../../src/shared/planning/fold.ts';
import { planningStage } from '../../../src/shared/planning/stage.ts';
import type { RunState } from '../../../src/shared/state/types.ts';
import { planOf } from '../../main/planning/plans.ts';

const plan = planOf({
  setup: 'make setup',
  services: [{ id: 'db', up: 'db up', down: 'db down' }],
  gates: [{ id: 'tests', run: 'make test' }],
});
const OWN = ['make setup', 'db up', 'db down'];

test.each<[Source, boolean, string[]]>([
  [{ kind: 'goal' }, true, OWN],
  [{ kind: 'goal' }, false, [...OWN, 'test -f a']],
  [{ kind: 'import', path: 'TODO.md' }, true, [...OWN, 'test -f a']],
  [{ kind: 'quick', until: 'test -f a' }, false, OWN],
])('from %j, with the sandbox %s, preflight waits for %j', (source, sandboxed, commands) => {
  const planning = initialPlanning(source, 'A goal');
  planning.allowedCommands.push('make test');
  planning.draft = { plan, hash: 'h', author: 'goalpost' };
  const state = { source, planning, options: { yes: false }, cast: { sandboxed } } as RunState;

  expect(planningStage(state)).toEqual({ stage: 'commands', commands });
});
