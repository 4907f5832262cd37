import { claimsOf } from '../plan.ts';
import { planningStage } from '../planning/stage.ts';
import { allTasksDone, currentAudit, liveTasks, waitingCheckpoints, waitingHolds } from './select.ts';
import type { RunState } from './types.ts';
import { standingOf } from './verdict.ts';

/** Something that waits for a person. `subject` is the id of the task, hold or criterion. */
export interface Need {
  kind: 'questions' | 'commands' | 'approval' | 'amendment' | 'pause' | 'checkpoint' | 'hold' | 'manual' | 'blocked';
  subject?: string;
  title: string;
  command?: string;
}

const PLANNING_NEEDS = {
  questions: "Answer the planner's questions",
  commands: 'Look at the commands before they are tried',
  approval: 'Approve the plan',
} as const;

export function needsOf(state: RunState): Need[] {
  const { pause, sealed } = state;
  if (state.refusal) return [];
  const paused: Need[] =
    pause && pause.cause !== 'person'
      ? [{ kind: 'pause', title: pause.message, command: 'command' in pause ? pause.command : undefined }]
      : [];

  if (!sealed) {
    const { stage } = planningStage(state);
    const waits = stage === 'questions' || stage === 'commands' || stage === 'approval';
    return waits ? [{ kind: stage, title: PLANNING_NEEDS[stage] }] : paused;
  }

  const { unpublished } = state;
  const toTry = allTasksDone(state) && currentAudit(state) ? claimsOf(sealed.plan) : [];
  return [
    ...paused,
    ...(unpublished ? [{ kind: 'pause' as const, title: unpublished.problem }] : []),
    ...(sealed.preflight?.problems ?? []).map((title): Need => ({ kind: 'amendment', title })),
    ...waitingCheckpoints(state).map(
      ({ definition: { id, title } }): Need => ({ kind: 'checkpoint', subject: id, title: `Checkpoint: ${title}` }),
    ),
    ...waitingHolds(state).map(({ id, title }): Need => ({ kind: 'hold', subject: id, title })),
    ...toTry
      .filter((claim) => claim.check.kind === 'manual' && standingOf(state, claim).status === 'unverified')
      .map(({ id, statement }): Need => ({ kind: 'manual', subject: id, title: `Try it: ${statement}` })),
    ...liveTasks(state).flatMap(({ definition, blocked }): Need[] =>
      blocked
        ? [
            {
              kind: 'blocked',
              subject: definition.id,
              title: `${definition.id}: ${blocked.summary.slice(0, 4000)}`,
              command: blocked.command,
            },
          ]
        : [],
    ),
  ];
}
