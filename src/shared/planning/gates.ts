import type { Plan } from '../plan.ts';
import type { Recon } from './recon.ts';

const GATE_IDS = { build: 'build', test: 'tests', lint: 'lint' };

/** The parts of a plan that follow from recon alone. */
export function proposeRecipe({ commands, carry }: Recon): Pick<Plan, 'setup' | 'carry' | 'gates'> {
  const installs = commands.filter(({ purpose }) => purpose === 'install').map(({ run }) => run);
  // A subshell keeps one folder's `cd` from applying to the next install.
  const setup = installs.map((run) => (installs.length > 1 && run.startsWith('cd ') ? `(${run})` : run)).join(' && ');
  const gates = Object.entries(GATE_IDS).flatMap(([kind, id]) =>
    commands
      .filter(({ purpose }) => purpose === kind)
      .map(({ run }, index) => ({ id: index ? `${id}-${index + 1}` : id, run })),
  );
  return { ...(setup && { setup }), carry, gates };
}

/** Whether the command is one that the user allowed, or only chains such commands the way `proposeRecipe` does. */
export function isAllowed(command: string, allowed: string[]): boolean {
  const forms = allowed.flatMap((run) => [run, `(${run})`]);
  return forms.some(
    (form) =>
      command === form || (command.startsWith(`${form} && `) && isAllowed(command.slice(form.length + 4), allowed)),
  );
}
