import { findClaim } from '../../shared/claims.ts';
import type { Preflight } from '../../shared/evidence.ts';
import type { Lineage } from '../../shared/lineage/types.ts';
import { type Criterion, type Plan, planSchema } from '../../shared/plan.ts';
import { chainCommands, proposeRecipe } from '../../shared/planning/gates.ts';
import type { Recon } from '../../shared/planning/recon.ts';
import { headline } from '../../shared/words/format.ts';
import type { RevisedPlan } from './hidden.ts';
import { describeEarlierWork, withInheritance } from './inherit.ts';
import { databaseNotices } from './recon/carry.ts';

export const NO_GATE =
  "This run has no gate, such as the project's tests, so only its criteria and the review can notice what a change breaks.";

function quickCriterion(until: string | undefined, run: string | undefined): Criterion {
  if (until) return { id: 'until', statement: `\`${until.trim()}\` passes`, check: { kind: 'command', run: until } };
  if (!run) return { id: 'goal', statement: 'The project does all that the goal asks', check: { kind: 'judge' } };
  const statement = 'The goal is met, as shown by new tests that fail on the old code and pass on the new';
  return { id: 'goal', statement, check: { kind: 'command', run }, subject: 'new-tests' };
}

function planOfOneTask(goal: string, criterion: Criterion, rest: object): Plan {
  return planSchema.parse({
    version: 1,
    goal,
    ...rest,
    criteria: [criterion],
    tasks: [{ id: 'T1', title: headline(goal), brief: goal, files: ['**'], proves: [criterion.id] }],
  });
}

export const quickPlan = (goal: string, until: string | undefined, recon: Recon): Plan =>
  planOfOneTask(goal, quickCriterion(until, chainCommands(recon, 'test')), proposeRecipe(recon));

/** Uses the setup and gates that were approved for the branch, not those detected in the project. */
export function quickFollowUp(goal: string, until: string | undefined, recon: Recon, lineage: Lineage): Plan {
  const criterion = quickCriterion(until, lineage.testCommand ?? chainCommands(recon, 'test'));
  const { decisions } = lineage.plan;
  return withInheritance(planOfOneTask(goal, criterion, { brief: describeEarlierWork(lineage), decisions }), lineage);
}

/** A quick goal has no planner to propose a service, so it keeps agents away from the user's database instead. */
export function withoutDatabases(plan: Plan, folder: string): RevisedPlan {
  const risky = plan.carry.filter((path) => databaseNotices(folder, [path]).length > 0);
  return {
    plan: { ...plan, carry: plan.carry.filter((path) => !risky.includes(path)) },
    warnings: risky.map(
      (path) =>
        `${path} points at a database, so checkouts do not get it. If they need it, add it to the plan's carry.`,
    ),
  };
}

/**
 * Drops detected gates that already fail and name no tests. Nobody chose them, so an old lint or build failure must not
 * become part of the goal. A gate that runs tests always stays, even one that was taken for a build.
 */
export function dropFailingDetectedGates(
  plan: Plan,
  { claims }: Preflight,
  { commands }: Pick<Recon, 'commands'>,
): RevisedPlan {
  const red = plan.gates.filter((gate) => {
    const tried = findClaim(claims, { of: 'gate', id: gate.id });
    const isGuess = commands.some(({ run, purpose }) => run === gate.run && purpose !== 'test');
    return isGuess && tried?.state === 'red' && !tried.observation?.tests;
  });
  return {
    plan: { ...plan, gates: plan.gates.filter((gate) => !red.includes(gate)) },
    warnings: red.map(({ run }) => `\`${run}\` fails already, so it is not a gate of this run.`),
  };
}
