import type { Plan } from '../plan.ts';
import type { FoundCommand, Recon } from './recon.ts';

const GATE_IDS = { build: 'build', test: 'tests', lint: 'lint' };

export const isProposedBuild = (id: string): boolean => id.replace(/-\d+$/, '') === GATE_IDS.build;

/** All of the project's commands for one purpose, as one. Empty where it has none. */
export function chainCommands({ commands }: Pick<Recon, 'commands'>, wanted: FoundCommand['purpose']): string {
  const runs = commands.filter(({ purpose }) => purpose === wanted).map(({ run }) => run);
  // A subshell keeps one folder's `cd` from applying to the next command.
  return runs.map((run) => (runs.length > 1 && run.startsWith('cd ') ? `(${run})` : run)).join(' && ');
}

/** The parts of a plan that can be taken from the project's files, with no agent. */
export function proposeRecipe(recon: Pick<Recon, 'commands' | 'carry'>): Pick<Plan, 'setup' | 'carry' | 'gates'> {
  const { commands, carry } = recon;
  const setup = chainCommands(recon, 'install');
  const gates = Object.entries(GATE_IDS).flatMap(([kind, id]) =>
    commands
      .filter(({ purpose }) => purpose === kind)
      .map(({ run }, index) => ({ id: index ? `${id}-${index + 1}` : id, run })),
  );
  return { ...(setup && { setup }), carry, gates };
}

/** Whether the command is one that the user allowed, or only chains such commands the way `chainCommands` does. */
export function isAllowed(command: string, allowed: string[]): boolean {
  const forms = allowed.flatMap((run) => [run, `(${run})`]);
  return forms.some(
    (form) =>
      command === form || (command.startsWith(`${form} && `) && isAllowed(command.slice(form.length + 4), allowed)),
  );
}
