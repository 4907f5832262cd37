import type { HeldChange, Proof, TestChange } from '../../../../shared/evidence.ts';
import { listSome } from '../../../../shared/words/list.ts';
import { isWithin } from '../../../languages/common/sources.ts';
import type { ProofRequest } from '../../request.ts';
import type { TestResult } from '../../results/types.ts';
import { changeBetween } from '../../trees.ts';
import { heldChangeId } from '../held-change-id.ts';
import { lastSegment } from '../inventory.ts';
import { diffOf } from '../ruling.ts';
import { readTestEdits, type TestEdit } from './edits.ts';
import { findEdit } from './find-source.ts';

const REASONS: Partial<Record<TestChange['change'], string>> = {
  'lost-assertions': 'It is skipped now, or checks less.',
  vanished: 'It was deleted.',
};

/** The project's changed files of tests in which no gate reported a passing one. */
function findUnrunFiles(edits: TestEdit[], subfolder: string, reported: TestResult[]): string[] {
  const passed = reported.filter(({ status }) => status === 'passed');
  return edits
    .filter(({ file, before }) => before?.length && isWithin(subfolder, file))
    .filter((edit) => !passed.some((test) => findEdit([edit], test, subfolder)))
    .map(({ file }) => file);
}

/**
 * Running the old tests says nothing about a test that already failed, that no gate runs or that has the full name of
 * another, and is skipped while a gate fails. In a run, the criteria and the review cover those. On a branch, only the
 * source can show whether they were weakened.
 */
export async function holdUnreplayed(request: ProofRequest, proof: Proof, onBase: TestResult[]): Promise<Proof> {
  const suspects = proof.testChanges.filter(({ change, hold }) => !hold && REASONS[change]);
  if (suspects.length === 0) return proof;
  const red = new Set(onBase.filter(({ status }) => status === 'failed').map(({ name }) => lastSegment(name)));
  const { repo } = request.ctx.workspace;
  const { subfolder } = repo.project;
  const edits = await readTestEdits(await changeBetween(repo, request.base, request.commit));
  const unrun = findUnrunFiles(edits, subfolder, onBase);
  const sharesItsName = (test: string, file: string) =>
    isWithin(subfolder, file) &&
    edits.some((edit) => edit.file === file && (edit.before ?? []).filter(({ name }) => name === test).length > 1);
  const hasFailedGate = proof.claims.some(({ status }) => status === 'failed');
  const weakened = suspects.filter(
    ({ test, file = '' }) =>
      hasFailedGate || red.has(lastSegment(test)) || unrun.includes(file) || sharesItsName(test, file),
  );
  const holds = new Map<TestChange, HeldChange>();
  for (const [file, tests] of Map.groupBy(weakened, ({ file, test }) => file ?? test)) {
    const names = tests.map(({ test }) => test);
    const hold: HeldChange = {
      id: heldChangeId('test', [file, names]),
      kind: 'test-change',
      title: `Changed in ${file}: ${listSome(names, 3)}`,
      reason: [...new Set(tests.map(({ change }) => REASONS[change]))].join(' '),
      files: [file],
      diff: await diffOf(request, [file]),
    };
    for (const test of tests) holds.set(test, hold);
  }
  return {
    ...proof,
    holds: [...proof.holds, ...new Set(holds.values())],
    testChanges: proof.testChanges.map((test) =>
      holds.has(test) ? { ...test, excuse: 'person', hold: holds.get(test)?.id } : test,
    ),
  };
}
