/** How the new version of a test compares with the old. `unclear`: parsing cannot tell whether it is as strong or weaker. */
export type Strength = 'gains' | 'as-strong' | 'unclear' | 'deleted' | 'weaker';

export interface TestChangeFacts {
  strength: Strength;
  /** `changes_tests` covers the test's file, or the changed file that it needs. */
  isForeseen: boolean;
  /** It was there at approval, or this run added it, or this run added it to prove a criterion. */
  origin: 'project' | 'run' | 'criterion';
}

/** From the most lenient. */
export const DECIDERS = ['nobody', 'judge', 'judge-then-person', 'person'] as const;
export type Decider = (typeof DECIDERS)[number];

const TABLE: Record<Strength, Record<'foreseen' | 'unforeseen', Decider>> = {
  gains: { foreseen: 'nobody', unforeseen: 'judge' },
  'as-strong': { foreseen: 'nobody', unforeseen: 'judge-then-person' },
  unclear: { foreseen: 'judge', unforeseen: 'judge-then-person' },
  deleted: { foreseen: 'judge', unforeseen: 'person' },
  weaker: { foreseen: 'person', unforeseen: 'person' },
};

/** Who must agree before an old test that fails on the new code may change. */
export function whoDecides({ strength, isForeseen, origin }: TestChangeFacts): Decider {
  const decider = TABLE[strength][isForeseen ? 'foreseen' : 'unforeseen'];
  if (origin === 'criterion' && strength !== 'gains') return 'person';
  // No planner could foresee a change to a test that did not exist yet.
  return origin === 'run' && decider === 'judge-then-person' ? 'judge' : decider;
}

const FROM_THE_STRONGEST = Object.keys(TABLE) as Strength[];

export const weakestOf = (strengths: Strength[]): Strength =>
  FROM_THE_STRONGEST.findLast((strength) => strengths.includes(strength)) ?? 'as-strong';
