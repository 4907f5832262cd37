import { planningStage } from '../../shared/planning/stage.ts';
import { spellOut } from '../../shared/printable.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Request } from '../../shared/requests.ts';
import { type Need, needsOf } from '../../shared/state/needs.ts';
import { holdsOf } from '../../shared/state/select.ts';
import type { RunState } from '../../shared/state/types.ts';
import { act } from '../run/act.ts';
import type { RunLog } from '../store/run-log.ts';
import { describeWaiting } from './interview/describe.ts';
import { settlePlanning } from './interview/settle.ts';
import { openRun } from './open-run.ts';
import { canPrompt, say } from './output.ts';
import { askText, choose } from './prompts.ts';
import { sayHowItGoesOn } from './steer.ts';

interface Decision {
  accept: boolean;
  note?: string;
}

function requestFor(state: RunState, { kind, subject = '' }: Need, { accept, note }: Decision): Request | undefined {
  if (kind === 'checkpoint') return { type: 'decide-checkpoint', task: subject, accept, note };
  if (kind === 'hold') return { type: 'decide-hold', hold: subject, accept, note };
  if (kind === 'manual') return { type: 'decide-criterion', criterion: subject, accept, note };

  const planning = planningStage(state);
  if (kind === 'pause' || state.sealed) return undefined;
  if (!accept) return { type: 'request-change', text: note ?? '' };
  if (planning.stage === 'commands') return { type: 'allow-commands', commands: planning.commands };
  return kind === 'questions'
    ? { type: 'submit-answers' }
    : { type: 'approve-plan', hash: state.planning.draft?.hash ?? '' };
}

function show(state: RunState, need: Need): void {
  const hold = need.kind === 'hold' ? holdsOf(state).find(({ id }) => id === need.subject) : undefined;
  const diff = hold && spellOut(hold.diff.replaceAll('\r\n', '\n'));
  say([`\n${need.title}`, hold?.reason, diff, describeWaiting(state)].filter(Boolean).join('\n'));
}

async function askAbout(need: Need): Promise<Decision | undefined> {
  while (true) {
    const choice = await choose(need.kind === 'manual' ? 'Does it hold?' : 'Is this right?', [
      { value: 'later', label: 'Decide later' },
      { value: 'accept', label: 'Accept' },
      { value: 'send-back', label: 'Send back' },
    ]);
    if (choice !== 'send-back') return choice === 'accept' ? { accept: true } : undefined;
    const note = await askText('What should the next worker do?');
    if (note) return { accept: false, note };
  }
}

function selectNeeds({ state }: RunLog, ids: string[], all: boolean): Need[] {
  const waiting = needsOf(state).filter((need) => requestFor(state, need, { accept: true }));
  if (!waiting.length)
    throw new Refusal(
      `Nothing in ${state.id} waits for approval.`,
      `\`goalpost status ${state.id}\` shows how it stands.`,
    );
  const listing = `Waiting:\n${waiting.map(({ subject = '', title }) => `  ${subject}  ${title}`).join('\n')}`;
  const unknown = ids.find((id) => !waiting.some(({ subject }) => subject === id));
  if (unknown) throw new Refusal(`"${unknown}" does not wait for approval.`, listing);
  if (ids.length) return waiting.filter(({ subject = '' }) => ids.includes(subject));
  if (all || waiting.length === 1) return waiting;
  throw new Refusal('Several things wait. Name the ones that you mean, or give --all.', listing);
}

export async function approve(
  run: string,
  ids: string[],
  { all = false, sendBack }: { all?: boolean; sendBack?: string },
): Promise<number> {
  const log = openRun(run);
  const asks = canPrompt() && !ids.length && !all && sendBack === undefined;
  const needs = selectNeeds(log, ids, all || asks);

  if (asks && !log.state.sealed) await settlePlanning(log);
  else {
    // A fix task for one of them takes the others off the list, so those that are accepted go first.
    const decided: Request[] = [];
    for (const need of needs) {
      show(log.state, need);
      const decision = asks ? await askAbout(need) : { accept: sendBack === undefined, note: sendBack };
      const request = decision && requestFor(log.state, need, decision);
      if (request) decided[decision.accept ? 'unshift' : 'push'](request);
    }
    for (const request of decided) act(log, request);
    if (!decided.length) return 0;
  }
  return sayHowItGoesOn(log);
}
