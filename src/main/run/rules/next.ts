import { dueProposal } from '../../../shared/state/proposal.ts';
import { waitingCheckpoints, workerSlots } from '../../../shared/state/select.ts';
import type { Pause, RunState, Sealed, TaskState } from '../../../shared/state/types.ts';
import { auditStep } from './audit.ts';
import { brakeOn } from './brakes.ts';
import { objectionOf } from './fix-task.ts';
import { landingSteps } from './landing.ts';
import { awaitsHiddenChecks, lateExaminerSteps, sandboxLost } from './late-examiner.ts';
import { planningSteps } from './planning.ts';
import { rightOfWay, waitsItsTurn } from './right-of-way.ts';
import { slotsKeptUntil, startAttempt, startable } from './schedule.ts';
import { record, type Step } from './step.ts';
import { beforeWorker, phaseStep, replanStep, secondChance, whileChecking } from './task.ts';

/** Checks and reviews take no worker's slot, but each holds a checkout. Per worker: */
const CHECKS_AT_ONCE = 2;
const REVIEWS_AT_ONCE = 3;

const rest = (pause?: Pause) => record({ type: 'run-rested', pause });

/** The steps that should be under way. None means that the run is over, or waits for a person. */
export function next(state: RunState, now: number): Step[] {
  const { sealed } = state;
  const isBranchBehind = state.published !== state.head && state.unpublished?.head !== state.head;
  const publish: Step[] = sealed && isBranchBehind ? [{ kind: 'publish', key: 'publish' }] : [];
  if (state.halt === 'stop') return publish.length ? publish : [rest(brakeOn(state))];
  if (!sealed) return planningSteps(state);
  const building = buildingSteps(state, sealed, publish.length > 0, now);
  const pause = building.length ? sandboxLost(state) : undefined;
  return pause ? [rest(pause)] : [...publish, ...building];
}

function buildingSteps(state: RunState, { preflight, hash }: Sealed, isPublishing: boolean, now: number): Step[] {
  const inTurn = [...state.tasks.values()].filter(({ phase }) => phase !== 'done').sort((a, b) => a.since - b.since);
  const byPhase = Object.groupBy(inTurn, ({ phase }) => phase);
  const { waiting = [], building = [], checking = [], reviewing = [], landing = [], blocked = [] } = byPhase;
  const [objection] = inTurn.flatMap((task) => objectionOf(task) ?? []);
  if (objection) return [record(objection)];
  const key = dueProposal(state);
  const work: Step[] = [
    ...building.map((task) => phaseStep('work', task)),
    ...(key ? [{ kind: 'propose' as const, key }] : []),
  ];

  if (!preflight) return [...work, { kind: 'preflight-amendment', key: `preflight ${hash}` }];
  if (preflight.problems.length) return work;

  const { parallel } = state.options;
  const isEndgame = waiting.length + building.length + checking.length === 0;
  const holder = rightOfWay(state, inTurn);
  const mayLand = (task: TaskState) => !awaitsHiddenChecks(state) && (!holder || task === holder);
  const preparations = new Map(waiting.map((task) => [task, beforeWorker(state, task)]));
  const steps = [
    ...work,
    ...preparations.values(),
    ...checking.flatMap((task) => whileChecking(state, task) ?? []).slice(0, CHECKS_AT_ONCE * parallel),
    ...reviewing.slice(0, REVIEWS_AT_ONCE * parallel).map((task) => phaseStep('review', task)),
    ...landingSteps(state, landing.filter(mayLand), isEndgame ? reviewing.filter(mayLand) : []),
    secondChance(state, blocked),
    replanStep(state, blocked),
  ].filter((step) => step !== undefined);
  steps.push(...lateExaminerSteps(state, !steps.length && !waiting.length, now));
  if (building.length >= workerSlots(state)) return steps;

  const prepared = waiting.filter((task) => !preparations.get(task) && !waitsItsTurn(state, task, holder));
  const ready = startable(state, prepared, [...checking, ...reviewing, ...landing]);
  const brakeOnTask = ({ definition }: TaskState) => brakeOn(state, definition.id);
  const first = ready.find((task) => !brakeOnTask(task));
  if (first) {
    const until = slotsKeptUntil(state, first, workerSlots(state) - building.length, now);
    return [...steps, until ? { kind: 'keep-slots', key: `keep slots ${until}`, until } : startAttempt(state, first)];
  }
  if (steps.length) return steps;

  if (ready[0]) return isPublishing ? [] : [rest(brakeOnTask(ready[0]))];
  const audit = waitingCheckpoints(state).length ? undefined : auditStep(state);
  return audit ? [audit] : [];
}
