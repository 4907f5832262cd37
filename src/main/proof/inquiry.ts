import type { Answer } from '../../shared/answers.ts';
import type { ClaimResult, Preflight, Proof, TestChange } from '../../shared/evidence.ts';
import type { Claim, Task } from '../../shared/plan.ts';
import type { Sha } from '../../shared/project.ts';
import { matchGlobsIn } from './apparatus/globs.ts';
import type { ClaimPreflight, Observed } from './kinds/kind.ts';
import type { Run, Runner } from './runs.ts';
import type { EarlierChange, History, ProofContext } from './types.ts';

/** What the checks of one change, or of the head at the audit, all work from. */
export interface Inquiry extends History {
  ctx: ProofContext;
  runner: Runner;
  preflight: Preflight;
  /** The change's parent, or the baseline at the audit. */
  base: Sha;
  commit: Sha;
  full: boolean;
  /** Missing at the audit. */
  task?: Task;
  answer?: Answer<'worker'>;
  previous?: Proof;
  best?: Sha;
  /** The work has landed, so its worker has already had its say. */
  landed?: boolean;
}

export type Findings = Partial<Proof>;

/** What trying a claim gave. A command adds what the integrity checks found on the way. */
export interface Tried extends Observed {
  run?: Run;
  findings?: Findings;
  ownTests?: string[];
  /** It does not pass, and need not yet. */
  waived?: boolean;
}

const distinct = <Item>(items: Item[], keyOf: (item: Item) => string): Item[] => [
  ...Map.groupBy(items, keyOf)
    .values()
    .flatMap((group) => group.slice(0, 1)),
];

/** Two gates may find the same thing. The first to report it is kept. */
export function combine(...all: Findings[]): Proof {
  return {
    claims: all.flatMap(({ claims = [] }) => claims),
    failures: distinct(
      all.flatMap(({ failures = [] }) => failures),
      ({ kind, subject }) => `${kind} ${subject}`,
    ),
    holds: distinct(
      all.flatMap(({ holds = [] }) => holds),
      ({ id }) => id,
    ),
    testChanges: distinct(
      all.flatMap(({ testChanges = [] }) => testChanges),
      ({ test, file }) => `${file} ${test}`,
    ),
    remarks: distinct(
      all.flatMap(({ remarks = [] }) => remarks),
      ({ text }) => text,
    ),
    setupRan: all.some(({ setupRan }) => setupRan) || undefined,
  };
}

type ClaimRef = Pick<Claim, 'of' | 'id'>;

export const findClaim = <Item extends ClaimRef>(
  items: readonly Item[] | undefined,
  { of, id }: ClaimRef,
): Item | undefined => items?.find((item) => item.of === of && item.id === id);

export const nameOf = ({ of, id }: ClaimRef): string => `${of === 'gate' ? 'Gate' : 'Criterion'} ${id}`;

export const preflightOf = ({ preflight }: Inquiry, claim: ClaimRef): ClaimPreflight | undefined =>
  findClaim(preflight.claims, claim);

export const isPassed = (result: Pick<ClaimResult, 'status'> | undefined): boolean =>
  result?.status === 'proven' || result?.status === 'judged';

export const firstPassOf = ({ earlier }: Pick<History, 'earlier'>, claim: ClaimRef) =>
  earlier.find(({ proof }) => isPassed(findClaim(proof.claims, claim)));

/** A gate that was red before the work binds from its first pass, and at the audit. */
export const hasHeld = (inquiry: Inquiry, claim: ClaimRef): boolean =>
  preflightOf(inquiry, claim)?.state !== 'red' || firstPassOf(inquiry, claim) !== undefined;

export const matchPlanGlobs = ({ workspace }: ProofContext, globs: string[]): ((path: string) => boolean) =>
  matchGlobsIn(workspace.repo.project.subfolder, globs);

/** Lists of globs are not joined, since an exception in one says nothing about another. */
export function matchAnyOf(ctx: ProofContext, lists: string[][]): (path: string) => boolean {
  const matchers = lists.map((globs) => matchPlanGlobs(ctx, globs));
  return (path) => matchers.some((matches) => matches(path));
}

/** What any of the tasks may change under `changes_tests`. */
export const matchForeseen = (ctx: ProofContext, tasks: Task[] = ctx.plan.tasks): ((path: string) => boolean) =>
  matchAnyOf(
    ctx,
    tasks.map(({ changes_tests }) => changes_tests),
  );

/** A change's tests that needed an excuse and have one: no person has sent it back. */
export const excusedIn = ({ rejectedHolds }: History, { proof }: EarlierChange): TestChange[] =>
  proof.testChanges.filter(({ excuse, hold = '' }) => excuse !== 'harmless' && !rejectedHolds.includes(hold));

export function listSome(names: readonly string[], most = 10): string {
  const rest = names.length > most ? ` and ${names.length - most} more` : '';
  return names.slice(0, most).join(', ') + rest;
}
