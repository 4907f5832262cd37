import { isHidden } from '../../../../shared/checks.ts';
import type { Failure, HeldChange, TestChange } from '../../../../shared/evidence.ts';
import { listSome } from '../../../../shared/words/list.ts';
import { type ProofRequest, requestedTask } from '../../request.ts';
import { heldChangeId } from '../held-change-id.ts';
import { maskedFailure } from '../hidden.ts';
import { diffOf } from '../ruling.ts';
import type { BrokenTest } from './broken-tests.ts';
import type { TestChangeCase } from './rule.ts';
import type { Strength } from './table.ts';

const STRENGTHS: Record<Strength, string> = {
  gains: 'Its expected value only gains fields.',
  'as-strong': 'It has other values, names, set-up or data, and asserts as much.',
  unclear: 'Whether it still checks as much could not be told from its source.',
  deleted: 'It was deleted.',
  weaker: 'It is weaker.',
};

/** Tests with the same subject are held for a person, or sent back, together. */
export const subjectOf = ({ file, isWholeCheck, claim }: BrokenTest): string =>
  file ?? (isWholeCheck ? claim.id : `tests of ${claim.id}`);

/** Why a test's change cannot simply land. */
export function reasonFor(test: TestChangeCase): string {
  const { strength, loss, origin, isForeseen } = test.stoppedBy ?? test;
  if (test.wasSentBack) return 'An earlier change of it was sent back.';
  if (loss) return loss;
  if (origin === 'criterion') return 'It proves a criterion, so it may only gain.';
  if (strength === 'deleted' || isForeseen) return STRENGTHS[strength];
  return 'The plan did not foresee this change.';
}

/** A test that is as strict as before is held for its old version alone. */
const reasonsOnBranch = ({ loss, strength, failed, isWholeCheck }: BrokenTest): string[] =>
  loss ? [loss] : [...(failed && !isWholeCheck ? ['Its old version fails on the new code.'] : []), STRENGTHS[strength]];

export function adviceFor({ causes }: TestChangeCase): string {
  const mend =
    causes.length > 0
      ? `Restore ${listSome(causes)} and make the code pass as it was measured before.`
      : 'Make the code run to the end and pass.';
  return `${mend} If the task cannot be done without this change, keep every assertion as strict as it was, and name the test in \`testChanges\` with your reason; a person will decide.`;
}

export function describeItem(test: BrokenTest, byFile: boolean): string {
  const changed = `(changed: ${listSome(test.causes) || 'only the code'})`;
  if (byFile) return `The tests of ${subjectOf(test)} ${changed}`;
  const foresight = test.isForeseen ? 'The plan foresaw a change.' : 'The plan did not foresee a change.';
  return `${test.name} ${changed} ${STRENGTHS[test.strength]} ${test.origin === 'project' ? foresight : 'This run added it.'}`;
}

export function toFailures(
  tests: TestChangeCase[],
  explain: (test: TestChangeCase) => string,
  advise = (_: TestChangeCase) => 'Restore the old version and make the code pass it.',
): Failure[] {
  return [...Map.groupBy(tests, subjectOf)].flatMap(([subject, group]): Failure[] => {
    const first = group.find(({ stoppedBy }) => !stoppedBy) ?? group[0];
    if (!first || isHidden(first.claim.check)) return first ? [maskedFailure(first.claim)] : [];
    const what = first.isWholeCheck
      ? `${first.name} fails, or no longer names its tests, when the new code is measured with the tests and settings from before.`
      : `These tests${first.file ? ` of ${first.file}` : ''} passed before, and their old versions ${first.failed ? 'fail' : 'are not reported as passing'} on the new code: ${listSome(group.map(({ name }) => `"${name}"`))}.`;
    return [
      { kind: 'replay', subject, message: `${what} ${explain(first)}`, advice: advise(first), output: first.output },
    ];
  });
}

export async function toHold(
  request: ProofRequest,
  tests: TestChangeCase[],
  ruling?: { approves: boolean; reason: string },
): Promise<HeldChange> {
  const reached = tests.filter(({ stoppedBy }) => !stoppedBy);
  const names = (reached.length > 0 ? reached : tests).map(({ name }) => name).sort();
  const files = [...new Set(tests.flatMap(({ causes }) => causes))];
  const reasons = request.kind === 'branch' ? tests.flatMap(reasonsOnBranch) : tests.map(reasonFor);
  const opinion = ruling ? `The judge ${ruling.approves ? 'agreed to it' : 'finds it weaker'}: ${ruling.reason}` : '';
  return {
    id: heldChangeId('test', [requestedTask(request)?.id, tests.map(subjectOf)[0], names]),
    kind: 'test-change',
    title: tests.some(({ isWholeCheck }) => isWholeCheck)
      ? `${names[0]} is measured differently (${listSome(files, 3)})`
      : `${files.length > 0 ? `Changed in ${listSome(files, 3)}` : 'No longer run'}: ${listSome([...new Set(names)], 3)}`,
    reason: [...new Set(reasons), opinion].join(' ').trim(),
    files,
    diff: await diffOf(request, files),
  };
}

export function toTestChange(test: TestChangeCase, hold?: HeldChange): TestChange {
  const { name, file, strength, stoppedBy } = test;
  const lost = strength === 'deleted' ? 'vanished' : strength === 'weaker' ? 'lost-assertions' : 'changed';
  const excuse = hold ? 'person' : (stoppedBy ?? test).isForeseen ? 'planned' : 'judge';
  return { test: name, file, change: stoppedBy ? 'cut-short' : lost, excuse, hold: hold?.id };
}
