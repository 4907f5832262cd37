import { uncommittedIn } from '../../../shared/lineage/select.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { verdictOf } from '../../../shared/state/verdict.ts';
import { plural } from '../../../shared/words/format.ts';
import { listSome } from '../../../shared/words/list.ts';
import { applyRun, pushRun } from '../../run/delivery/deliver.ts';
import { locateProject } from '../../run/delivery/locate.ts';
import { readDeliveryStatus } from '../../run/delivery/status.ts';
import { latestOf } from '../../run/lineage/latest.ts';
import type { RunLog } from '../../store/run-log.ts';
import { interruptSignal } from '../interrupt.ts';
import { openRun } from '../open-run.ts';
import { canPrompt, say } from '../output.ts';

/** Opens the newest run on the same branch as the given one. */
export function openLatest(run: string): RunLog {
  const given = openRun(run);
  const log = latestOf(given);
  if (log !== given) say(`The newest result of ${given.state.id} is that of ${log.state.id}.`);
  return log;
}

const itsVerdict = ({ state }: RunLog) => `Its verdict is ${verdictOf(state).verdict}.`;

export async function apply(run: string): Promise<number> {
  const log = openLatest(run);
  const { branch } = log.state;
  const status = await readDeliveryStatus(log);
  if (status.target && !status.isApplied) say(`Applying ${branch} to ${status.target}.`);

  // Ctrl-C must end the checks too. Once they have passed, the merge takes a moment and is best left to finish.
  const { target, wasApplied } = await applyRun(log, {
    signal: interruptSignal(new Refusal('Stopped. Nothing was changed.')),
    onProgress: ({ label, done, total }) => say(done ? `  ${done} of ${total}` : `${label}: ${plural(total, 'check')}`),
  });
  say(`${wasApplied ? `${target} has ${branch} already` : `Applied ${branch} to ${target}`}. ${itsVerdict(log)}`);
  return 0;
}

/** Names the files that the user never committed, and in a terminal asks before they are published. */
export async function confirmUncommitted({ state }: RunLog): Promise<void> {
  const files = uncommittedIn(state);
  if (!files.length) return;
  say(`${state.branch} holds files that you had not committed when the run began: ${listSome(files, 30)}.`);
  if (canPrompt() && !(await (await import('../prompts.ts')).confirm('Push them too?', false)))
    throw new Refusal('Nothing was pushed.');
}

export async function push(run: string, flags: { branch?: string }): Promise<number> {
  const log = openLatest(run);
  await confirmUncommitted(log);
  const { target } = await pushRun(log, flags.branch);
  say(`Pushed ${log.state.branch} to ${target}. ${itsVerdict(log)}`);
  return 0;
}

export async function locate(run: string, folder: string): Promise<number> {
  const log = openRun(run);
  const moved = await locateProject(log, folder);
  log.catchUp();
  say(`${plural(moved.length, 'run now points', 'runs now point')} at ${log.state.project.root}.`);
  return 0;
}
