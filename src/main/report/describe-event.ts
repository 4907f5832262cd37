import type { Stamped } from '../../shared/events.ts';
import type { Proof } from '../../shared/evidence.ts';
import { seriousFindings } from '../../shared/state/select.ts';
import type { RunState } from '../../shared/state/types.ts';
import { shortSha } from '../../shared/words/evidence.ts';
import { formatDuration, formatTime, plural } from '../../shared/words/format.ts';
import { describePayers } from '../../shared/words/sessions.ts';

const ATTEMPT_WORDS = {
  first: 'Started',
  retry: 'Trying again',
  review: 'Fixing what the review found',
  conflict: 'Resolving a conflict',
  experiment: 'Trying another idea',
  person: 'Checking your change',
};

const describeFailures = ({ failures }: Proof) => failures.map(({ message }) => message).join(' ');

/** One line for the log and the terminal, for the events that a person cares about. Never the text of a hidden check. */
export function describeEvent(state: RunState, event: Stamped): string | undefined {
  const session = event.type === 'session-ended' ? state.sessions[event.session - 1] : undefined;
  const task = session?.task ?? ('task' in event ? event.task : undefined);
  const text = wordsFor(state, event)?.replace(/\s+/g, ' ').trim();
  return text && `${task ? `${task}: ` : ''}${text}`;
}

function wordsFor(state: RunState, event: Stamped): string | undefined {
  switch (event.type) {
    case 'run-created':
      return `Run ${event.run} starts from ${shortSha(event.baseline)}.`;
    case 'run-started':
    case 'cast-changed':
      return describePayers(event.cast);
    case 'run-rested':
      return event.pause && (event.pause.cause === 'person' ? event.pause.message : `Paused. ${event.pause.message}`);
    case 'halt-requested':
      return event.how === 'stop' ? 'Stopping. Work in progress is kept.' : 'Pausing once the running agents finish.';
    case 'pause-withdrawn':
      return 'You took the pause back.';
    case 'plan-approved':
      return `The plan is approved and sealed: ${plural(event.plan.tasks.length, 'task')}, ${plural(event.plan.criteria.length, 'criterion', 'criteria')}.`;
    case 'late-examiner-finished': {
      const added = event.added && `The examiner added ${plural(event.added.claims.length, 'hidden check')}.`;
      return [added ?? [], event.warnings].flat().join(' ') || 'The examiner found nothing to add hidden checks for.';
    }
    case 'plan-amended':
      return `The ${event.by} amended the plan. ${event.summary}`;
    case 'amendment-requested':
      return `You asked for an amendment: ${event.text}`;
    case 'amendment-proposed':
      return `The planner proposes an amendment. ${event.proposal.reason}`;
    case 'proposal-closed':
      return event.problem;
    case 'task-reopened':
      return `The amendment concerns it${event.recheck ? ', so its last attempt is checked again' : ''}.`;
    case 'task-dropped':
      return event.objection && `What you sent back waits for you again. The worker says: ${event.objection}`;
    case 'publishing-failed':
      return event.problem;
    case 'strayed':
      return `An agent left its checkout and used git in your folder: ${event.moves.join('; ')}`;
    case 'note-added':
      return `Note: ${event.text}`;
    case 'note-edited':
      return event.text ? `You changed a note to: ${event.text}` : 'You removed a note.';
    case 'session-started':
      return event.role === 'worker' ? undefined : `${event.purpose} (${event.casting.agent})`;
    case 'session-ended': {
      const { outcome, retryAt, at } = event;
      if (!('problem' in outcome)) return undefined;
      const retry = retryAt
        ? ` It can be tried again in ${formatDuration(retryAt - at)}, at ${formatTime(retryAt)}.`
        : '';
      return `${state.sessions[event.session - 1]?.casting.agent}: ${outcome.problem}${retry && /\w$/.test(outcome.problem) ? '.' : ''}${retry}`;
    }
    case 'task-added':
      return `Added: ${event.definition.title}`;
    case 'attempt-started':
      return `${ATTEMPT_WORDS[event.reason]}${event.attempt > 1 ? ` (attempt ${event.attempt})` : ''}: ${state.tasks.get(event.task)?.definition.title}`;
    case 'attempt-finished':
      return event.answer && `The worker says ${event.answer.status}: ${event.answer.summary}`;
    case 'change-checked':
      return event.proof.failures.length ? `Checks fail. ${describeFailures(event.proof)}` : undefined;
    case 'change-passed':
      return 'Checks pass.';
    case 'experiment-ended':
      return event.kept ? 'Better, so the experiment is kept.' : 'The experiment is reverted.';
    case 'experiments-settled':
      return 'The experiments end short of the target. The best one is kept.';
    case 'change-reviewed': {
      const open = seriousFindings(event).map(({ scenario }) => scenario);
      return open.length ? `The review found: ${open.join(' ')}` : 'The review passes.';
    }
    case 'task-landed':
      return `Landed as ${shortSha(event.commit)}.`;
    case 'task-blocked':
      return `Needs you. ${event.blocked.summary}`;
    case 'task-retried':
      return event.needChanged ? 'Reopened, since a task that it needs has changed.' : 'Reopened by you.';
    case 'checkpoint-passed':
      return 'You decided the checkpoint.';
    case 'check-repaired':
      return `The examiner repaired the hidden check of ${event.repair.id}.`;
    case 'audit-checked':
      return `Audit of ${shortSha(event.head)}: ${describeFailures(event.proof) || 'no check fails.'}`;
    case 'audit-judged':
      return event.gaps.length ? `The judge found gaps: ${event.gaps.join(' ')}` : undefined;
    case 'acceptance-undone':
      return `You took back your OK for ${event.of.subject}.`;
    case 'hold-decided':
      return `You ${event.accepted ? 'accepted' : 'sent back'} ${event.hold}.`;
    case 'criterion-decided':
      return `You ${event.confirmed ? 'confirmed' : 'sent back'} ${event.criterion}.`;
    case 'branch-renamed':
      return `The branch is now called ${event.branch}.`;
    case 'pull-request-opened':
      return `The pull request is ${event.url}`;
    case 'branch-adopted':
      return `Merging the branch with ${state.lineage?.merge?.target}.`;
    case 'delivered':
      return `${event.how === 'applied' ? 'Applied' : 'Pushed'} to ${event.target}.`;
    default:
      return undefined;
  }
}
