import { loadRunner } from '../../check-kinds/runners.ts';
import { descriptorOf } from '../../shared/checks.ts';
import type { Preflight } from '../../shared/evidence.ts';
import { type Claim, claimsOf } from '../../shared/plan.ts';
import { addProblems } from '../../shared/planning/preflight-problems.ts';
import { describeProblem, type Problem } from '../../shared/problem.ts';
import { listSome } from '../../shared/words/list.ts';
import { kindOf } from './apparatus/classify.ts';
import { describeApparatus } from './apparatus/find.ts';
import { isTestFile, isTestPath } from './apparatus/test-paths.ts';
import { apparatusAt } from './integrity/apparatus-at.ts';
import type { Preflighted } from './kinds/kind.ts';
import { allFinished } from './kinds/turns.ts';
import { matchForeseen, matchPlanGlobs } from './plan-globs.ts';
import { type CommandResult, openRunner, type Runner } from './runs.ts';
import { hasInlineTests } from './source/inline-tests.ts';
import { causeIn } from './tail.ts';
import { type CommitTree, readTexts, treeAt } from './trees.ts';
import type { ProofContext } from './types.ts';

type Outcome = Preflighted & { run?: CommandResult; apparatus: string[] };

async function tryClaim(ctx: ProofContext, runner: Runner, tree: CommitTree, claim: Claim): Promise<Outcome> {
  const { check } = claim;
  const tried = await (await loadRunner(check.kind)).preflight(ctx, runner, claim, check);
  const apparatus = await apparatusAt(ctx, claim, ctx.baseline);

  const problems = [...(tried.problems ?? [])];
  const warnings = [...(tried.warnings ?? [])];
  if (claim.of === 'criterion' && (tried.state === 'green' || tried.state === 'flaky')) {
    problems.push(
      'It already holds before any work, so it proves nothing. Make it a gate, or check something that the work will change.',
    );
  }
  const isForeseen = matchForeseen(ctx);
  const hasRedTests = Boolean(tried.observation?.tests?.failed.length);
  const isSealed = claim.of === 'criterion' && !claim.subject && !('repeat' in check) && hasRedTests;
  const clashing = isSealed
    ? apparatus.followed.named.filter((path) => tree.has(path) && isForeseen(path) && kindOf(apparatus, path))
    : [];
  if (clashing.length > 0)
    warnings.push(
      `What fails now in ${listSome(clashing)} must pass as it stands, although \`changes_tests\` lets a task change that file.`,
    );

  return { ...tried, problems, warnings, apparatus: describeApparatus(apparatus, tree) };
}

async function countCoveredTests(ctx: ProofContext, tree: CommitTree): Promise<Preflight['coveredTests']> {
  const tasks = ctx.plan.tasks.filter(({ changes_tests }) => changes_tests.length > 0);
  if (tasks.length === 0) return [];
  const { listTests } = await import('./source/list-tests.ts');
  return Promise.all(
    tasks.map(async ({ id, changes_tests }) => {
      const covered = tree.files.filter(matchPlanGlobs(ctx, changes_tests));
      const read = await readTexts(
        tree,
        covered.filter((path) => isTestFile(path) || hasInlineTests(path)),
      );
      const texts = new Map([...read].filter(([path, text]) => isTestFile(path) || hasInlineTests(path, text)));
      const files = covered.filter((path) => isTestPath(path) || texts.has(path));
      const lists = await Promise.all([...texts].map(([path, text]) => listTests(path, text)));
      return { task: id, files: files.length, tests: lists.includes(undefined) ? undefined : lists.flat().length };
    }),
  );
}

type SetupOutcome = Pick<Preflight, 'setupIsRed'> & { problems?: Problem[]; warnings?: string[] };

/** A failing `setup` is expected in an empty project. Anywhere else it means that nothing can be checked. */
async function judgeSetup(ctx: ProofContext, failure: CommandResult['setupFailure']): Promise<SetupOutcome> {
  if (!failure) return {};
  const { isProjectEmpty } = await import('./kinds/empty-project.ts');
  if (await isProjectEmpty(ctx)) {
    return {
      setupIsRed: true,
      warnings: [
        `\`${failure.command}\` cannot run while the project is empty. Once it has passed, it must keep passing.`,
      ],
    };
  }
  return {
    problems: [
      {
        code: 'setup-fails',
        problem: `\`${failure.command}\` fails in a clean checkout, so no check can be trusted.`,
        remedy: 'Mend `setup`, `carry` or `services`.',
        output: causeIn(failure.output).trimEnd(),
      },
    ],
  };
}

/** Runs every gate and criterion on the baseline: gates should pass, and criteria must fail. */
export async function preflight(ctx: ProofContext): Promise<Preflight> {
  await using runner = openRunner(ctx);
  return await preflightWith(ctx, runner);
}

export async function preflightWith(ctx: ProofContext, runner: Runner): Promise<Preflight> {
  const tree = await treeAt(ctx.workspace.repo, ctx.baseline);
  const claims = claimsOf(ctx.plan);
  const outcomes = new Map<Claim, Outcome>();
  const attempt = async (claim: Claim) => {
    outcomes.set(claim, await tryClaim(ctx, runner, tree, claim));
    ctx.progress({ label: 'Trying the checks', done: outcomes.size, total: claims.length });
  };
  const isSideBySide = ({ check }: Claim) => descriptorOf(check).sideBySide;
  await allFinished(claims.filter(isSideBySide).map(attempt));
  for (const claim of claims) if (!isSideBySide(claim)) await attempt(claim);

  const tried = claims.flatMap((claim) =>
    [outcomes.get(claim) ?? []].flat().map((outcome) => ({ ...outcome, of: claim.of, id: claim.id })),
  );
  const setup = await judgeSetup(ctx, tried.find(({ run }) => run?.setupFailure)?.run?.setupFailure);
  const listed = (key: 'problems' | 'warnings'): Problem[] =>
    tried.flatMap(({ of, id, [key]: texts = [] }) => texts.map((problem) => ({ claim: { of, id }, problem })));
  const result: Preflight = {
    claims: tried.map(({ of, id, state, summary, observation, apparatus }) => ({
      of,
      id,
      state,
      summary,
      observation,
      apparatus,
    })),
    problems: [],
    warnings: [...(setup.warnings ?? []), ...listed('warnings').map(describeProblem)],
    setupIsRed: setup.setupIsRed,
    coveredTests: await countCoveredTests(ctx, tree),
  };
  return addProblems(result, [...(setup.problems ?? []), ...listed('problems')]);
}
