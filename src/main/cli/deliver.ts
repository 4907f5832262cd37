import { branchOf } from '../../shared/state/select.ts';
import { verdictOf } from '../../shared/state/verdict.ts';
import { applyRun, pushRun } from '../run/deliver.ts';
import { openRun } from './open-run.ts';
import { say } from './output.ts';

async function deliver(run: string, send: typeof applyRun, done: string): Promise<number> {
  const log = openRun(run);
  const { target } = await send(log);
  say(`${done} ${branchOf(log.state.id)} to ${target}. Its verdict is ${verdictOf(log.state).verdict}.`);
  return 0;
}

export const apply = (run: string) => deliver(run, applyRun, 'Applied');
export const push = (run: string) => deliver(run, pushRun, 'Pushed');
