import { isHidden } from '../../../shared/checks.ts';
import { claimsOf } from '../../../shared/plan.ts';
import { attemptOf, sealedOf, seriousFindings } from '../../../shared/state/select.ts';
import type { Finding, TaskState } from '../../../shared/state/types.ts';
import { bullets } from '../../agents/prompt.ts';
import type { StepContext } from '../context.ts';
import {
  type Brief,
  compose,
  decisionsPart,
  diffPart,
  findingsPart,
  goalPart,
  saidPart,
  screenshots,
  taskPart,
} from './material.ts';

const SECOND_LOOK = `This change has been reviewed before. Look at whether each earlier finding is fixed, and at the fix itself.
Report one that still stands with its id in \`earlier\`. Anywhere else, report only a blocker.`;

interface Material {
  diff: string;
  findings: Finding[];
  /** For a re-review. */
  fixDiff?: string;
}

export function briefReviewer(
  { home, state }: StepContext,
  task: TaskState,
  { diff, findings, fixDiff }: Material,
): Brief {
  const proof = task.candidate?.proof;
  // A finding goes on to a worker, so the reviewer sees no more of a hidden check than a worker does.
  const visible = claimsOf(sealedOf(state).plan).filter(({ check }) => !isHidden(check));
  const images = (proof?.claims ?? [])
    .filter((result) => visible.some(({ of, id }) => of === result.of && id === result.id))
    .flatMap(({ observation }) => observation?.images ?? []);
  const testChanges =
    proof?.testChanges.map(({ test, file, change }) => `${test} (${file ?? 'file unknown'}): ${change}`) ?? [];
  const dismissed = findings.filter(({ status }) => status === 'dismissed');

  const conflicts = task.attempts.slice(task.reviewed?.attempt).flatMap(({ prepared }) => prepared?.conflicts ?? []);

  return compose(
    goalPart(state),
    taskPart(state, task),
    decisionsPart(state, task),
    saidPart('What the worker says that it did', attemptOf(task)?.answer?.summary, 'SUMMARY.md'),
    { title: 'Existing tests that it changed', text: bullets(testChanges.slice(0, 50)) },
    {
      title: 'Files where it conflicted with other work. Losing what that work did is a blocker',
      text: bullets([...new Set(conflicts)].slice(0, 50)),
    },
    fixDiff !== undefined &&
      compose(
        { title: 'A second look', text: SECOND_LOOK },
        findingsPart('Earlier findings', seriousFindings({ findings })),
        findingsPart('Dismissed by the judge: do not raise these again', dismissed, 'DISMISSED.md'),
        diffPart(fixDiff, 'The fix', 'fix.diff'),
      ),
    diffPart(diff),
    ...screenshots(
      home,
      state.id,
      images.map(({ file }) => file),
    ),
  );
}
