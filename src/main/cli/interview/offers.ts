import { recon } from '../../planning/recon/recon.ts';
import { act } from '../../run/act.ts';
import type { RunLog } from '../../store/run-log.ts';
import { hasRepository, startRepository } from '../../workspace/project.ts';
import { canPrompt } from '../output.ts';
import { confirm, show } from '../prompts.ts';
import { block } from './describe.ts';

/** Where the user does not agree, `createRun` refuses the folder and says why. */
export async function offerRepository(folder: string): Promise<void> {
  if (!canPrompt() || (await hasRepository(folder))) return;
  if (await confirm(`${folder} is not a git repository. Start one, with its files as the first commit?`, true)) {
    await startRepository(folder);
  }
}

/** Shows the project's own commands at the start, so that planning need not stop for them later. */
export async function offerCommands(log: RunLog): Promise<void> {
  const { source, project, options, goal } = log.state;
  if (!canPrompt() || options.yes || (source.kind !== 'goal' && source.kind !== 'quick')) return;
  const { commands } = await recon(project, { includeUncommitted: options.includesUncommitted });
  if (!commands.length) return;
  const found = commands.map(({ run, evidence }) => `${run}  (from ${evidence})`);
  show(`${block('Goal', [goal])}\n\n${block("The project's commands", found)}`);
  if (await confirm('May Goalpost run these on a copy of the project?', true)) {
    act(log, { type: 'allow-commands', commands: commands.map(({ run }) => run) });
  }
}
