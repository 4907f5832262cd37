import type { Plan } from '../../shared/plan.ts';
import { proposeRecipe } from '../../shared/planning/gates.ts';
import type { FoundCommand, Recon } from '../../shared/planning/recon.ts';
import type { Sha } from '../../shared/project.ts';
import { Refusal } from '../../shared/refusal.ts';
import { findCarry, recon } from '../planning/recon/recon.ts';
import type { Workspace } from '../workspace/types.ts';

export interface GivenCommands {
  /** Used instead of the commands detected in the project. */
  gates?: string[];
  setup?: string;
}

type Found = Pick<Recon, 'commands' | 'carry' | 'unreadable'>;

/** The `cd` and the rest of a command that runs in a folder of its own. */
function splitFolder({ run }: FoundCommand) {
  const [, cd = '', rest = run] = /^(cd .+?) && (.*)$/s.exec(run) ?? [];
  return { cd, rest };
}

const lackedBy =
  ({ commands }: Recon) =>
  (command: FoundCommand) =>
    !commands.some((other) => other.purpose === command.purpose && splitFolder(other).cd === splitFolder(command).cd);

/** For a package that the branch removes. Its old tests then count as deleted, which a person can accept. */
function whereItsFolderIs(command: FoundCommand): FoundCommand {
  const { cd, rest } = splitFolder(command);
  return cd ? { ...command, run: `(${cd} || exit 0; ${rest})` } : command;
}

/**
 * The commands detected on the base, which no commit on the branch can change. The folder's own are used only for a
 * purpose or a package that the base lacks.
 */
export async function reconOfBase(
  workspace: Workspace,
  base: Sha,
  given: GivenCommands,
  signal: AbortSignal,
): Promise<Found> {
  const { project } = workspace.repo;
  if (given.gates && given.setup !== undefined) return { commands: [], carry: await findCarry(project) };
  await using checkout = await workspace.lease('reader', base, { signal });
  const [before, now] = await Promise.all([
    recon({ ...project, root: checkout.root, folder: checkout.cwd }, { includeUncommitted: true }),
    recon(project, { includeUncommitted: true }),
  ]);
  const kept = before.commands.map((command) => (lackedBy(now)(command) ? whereItsFolderIs(command) : command));
  // The base has nothing for such an install to read.
  const borrow = (command: FoundCommand) =>
    command.purpose === 'install' ? { ...command, run: `(${command.run} || true)` } : command;
  return { ...now, commands: [...kept, ...now.commands.filter(lackedBy(before)).map(borrow)] };
}

/** A plan of gates alone. */
export function planOfGates(found: Found, given: GivenCommands): Plan {
  const recipe = proposeRecipe(found);
  if (given.gates?.some((run) => !run.trim())) throw new Refusal('A gate is empty.', 'Give a command after --gate.');
  const gates = given.gates?.map((run, index) => ({ id: `gate-${index + 1}`, run })) ?? recipe.gates;
  if (!given.gates && !found.commands.some(({ purpose }) => purpose === 'test'))
    throw new Refusal(['No test command was found.', ...(found.unreadable ?? [])].join(' '), {
      command: 'goalpost audit . --gate "make check"',
      remedy: 'Name the one that this project uses.',
    });
  return {
    ...{ version: 1, goal: 'Audit a branch', gates, carry: recipe.carry },
    setup: (given.setup ?? recipe.setup) || undefined,
    ...{ criteria: [], tasks: [], protect: [], services: [], inputs: [], after: [], risks: [], decisions: [] },
  };
}
