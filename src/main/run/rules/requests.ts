import type { RunEvent } from '../../../shared/events.ts';
import { Refusal } from '../../../shared/refusal.ts';
import type { Request, SteeringRequest } from '../../../shared/requests.ts';
import { type Need, needsOf } from '../../../shared/state/needs.ts';
import { currentAudit, holdsOf, liveTasks, sealedOf } from '../../../shared/state/select.ts';
import type { RunState, TaskState } from '../../../shared/state/types.ts';
import { amend, withFixAfter, withoutTask } from './amendments.ts';
import { addFixTask, fixFor } from './fix-task.ts';
import { decidePlanning } from './planning-requests.ts';

/** The events that a person's request comes to. Throws a Refusal where it does not fit the run as it stands. */
export function decide(state: RunState, request: Request): RunEvent[] {
  switch (request.type) {
    case 'pause':
    case 'stop':
      return state.driven ? [{ type: 'halt-requested', how: request.type }] : [];
    case 'raise-limits':
      return [{ type: 'limits-raised', limits: request.limits }];
    case 'note':
      return [{ type: 'note-added', text: request.text, overrules: request.overrules }];
    case 'amend':
    case 'add-task':
    case 'skip-task':
    case 'retry-task':
    case 'continue':
    case 'decide-checkpoint':
    case 'decide-hold':
    case 'decide-criterion':
      if (!state.sealed) throw new Refusal(`The plan of ${state.id} has not been approved.`);
      return steer(state, request);
    default:
      return decidePlanning(state, request);
  }
}

function knownTask(state: RunState, id: string): TaskState {
  const task = state.tasks.get(id);
  if (task && task.phase !== 'dropped') return task;
  const ids = liveTasks(state).map(({ definition }) => definition.id);
  throw new Refusal(`${state.id} has no task "${id}".`, `Its tasks are: ${ids.join(', ')}.`);
}

function waitingNeed(state: RunState, kind: Need['kind'], subject: string): Need {
  const need = needsOf(state).find((need) => need.kind === kind && need.subject === subject);
  if (!need)
    throw new Refusal(`"${subject}" is not waiting for that.`, `\`goalpost status ${state.id}\` shows what is.`);
  return need;
}

const noted = (text?: string): RunEvent[] => (text ? [{ type: 'note-added', text }] : []);
const sentBack = (what: string, note?: string) =>
  [`A person sent this back: ${what}`, note].filter(Boolean).join('\n\n');

type PlanRequest = Exclude<SteeringRequest, { type: 'pause' | 'stop' | 'raise-limits' | 'note' }>;

function steer(state: RunState, request: PlanRequest): RunEvent[] {
  const { plan } = sealedOf(state);
  switch (request.type) {
    case 'amend':
      return amend(state, request.plan);
    case 'add-task':
      return amend(state, { ...plan, tasks: [...plan.tasks, request.task] });
    case 'skip-task': {
      const { phase, origin } = knownTask(state, request.task);
      if (phase === 'done') throw new Refusal(`${request.task} has landed already.`);
      return origin === 'plan'
        ? amend(state, withoutTask(plan, request.task))
        : [{ type: 'task-dropped', task: request.task }];
    }
    case 'retry-task':
      knownTask(state, request.task);
      waitingNeed(state, 'blocked', request.task);
      return [
        ...noted(request.note && `For ${request.task}: ${request.note}`),
        { type: 'task-retried', task: request.task },
      ];
    case 'continue':
      return [...noted(request.note), ...goOn(state)];
    case 'decide-checkpoint': {
      const { task, accept, note } = request;
      const { title } = waitingNeed(state, 'checkpoint', task);
      const passed: RunEvent = { type: 'checkpoint-passed', task };
      if (accept) return [...noted(note), passed];
      const fix = addFixTask(state, 'person', { title: `Rework ${task}`, brief: sentBack(title, note) });
      return [...amend(state, withFixAfter(plan, task, fix.definition)), passed];
    }
    case 'decide-hold': {
      const { hold, accept, note } = request;
      const { title } = waitingNeed(state, 'hold', hold);
      const decided: RunEvent = { type: 'hold-decided', hold, accepted: accept };
      if (accept) return [decided];
      const { diff = '', files = [] } = holdsOf(state).find(({ id }) => id === hold) ?? {};
      const brief = `${sentBack(title, note)}\n\nUndo this change, and make the code right without it:\n\n${diff}`;
      return [decided, addFixTask(state, 'person', { title: `Undo: ${title}`, brief, changes_tests: files })];
    }
    case 'decide-criterion': {
      const { criterion, accept, note } = request;
      const { title } = waitingNeed(state, 'manual', criterion);
      const decided: RunEvent = { type: 'criterion-decided', criterion, head: state.head, confirmed: accept, note };
      return accept
        ? [decided]
        : [decided, addFixTask(state, 'person', { title: `Rework ${criterion}`, brief: sentBack(title, note) })];
    }
  }
}

function goOn(state: RunState): RunEvent[] {
  const blocked = liveTasks(state).filter(({ phase }) => phase === 'blocked');
  if (blocked.length) return blocked.map(({ definition }) => ({ type: 'task-retried', task: definition.id }));

  const audit = currentAudit(state);
  if (!audit || liveTasks(state).some(({ phase }) => phase !== 'done')) return [];
  const gaps = audit.ruling?.gaps ?? [];
  if (audit.proof.failures.length + gaps.length)
    return [addFixTask(state, 'person', fixFor(audit.proof.failures, gaps))];
  return audit.ruling?.answered === false ? [{ type: 'audit-reopened' }] : [];
}
