import { kindOf } from '../../apparatus/classify.ts';
import type { ProofRequest } from '../../request.ts';
import type { TestResult } from '../../results/types.ts';
import type { CommandResult } from '../../runs.ts';
import { isSameTest } from '../../source/same-test.ts';
import { readTexts } from '../../trees.ts';
import { belongsToTests } from '../apparatus-at.ts';
import { rerunSpec } from '../flaky.ts';
import { lastSegment, lostIn, namesTests, statusIn, subtract, testsOf } from '../inventory.ts';
import { runOnce } from '../run-once.ts';
import { type BrokenTest, describeWholeCheck, findVersions } from './broken-tests.ts';
import { compareVersions, type TestVersions } from './compare.ts';
import { readTestEdits, type TestEdit } from './edits.ts';
import { findEdit, findInSource } from './find-source.ts';
import { findWeakenedHelper } from './helpers.ts';
import type { Replay } from './replay.ts';
import { literalsOf } from './strength/strength.ts';
import { codeOf } from './successor.ts';

const addedLines = ({ textBefore = '', textAfter = '' }: TestEdit) => {
  const old = new Set(textBefore.split('\n'));
  return textAfter.split('\n').filter((line) => !old.has(line));
};

/** A test may go because its values have become a row of a table. */
function livesOn({ was }: TestVersions, added: Set<string>): boolean {
  const values = literalsOf(was ? codeOf(was) : '').filter((value) => value.length > 2 || /\d/.test(value));
  return values.length > 0 && values.every((value) => added.has(value));
}

const FACTS = { isForeseen: false, origin: 'project', isWholeCheck: false } as const;

function failsIn(run: CommandResult | undefined, test: TestResult): boolean {
  const status = run && statusIn(run, test);
  return status ? status === 'failed' : Boolean(run?.results?.broken.length);
}

/** Old tests that failed before, still fail as they were, and pass because they were rewritten. */
function findRewrittenFailures(replay: Replay, edits: TestEdit[]): BrokenTest[] {
  const { claim, from, apparatus, change, overlay, before, head, run } = replay;
  const isOldSupport = (path: string) =>
    change.before.has(path) &&
    belongsToTests(apparatus, path) &&
    !edits.some(({ file, before }) => file === path && before?.length);
  const support = overlay.map(({ path }) => path).filter(isOldSupport);
  return testsOf(head, 'passed')
    .filter((test) => failsIn(before, test) && failsIn(run, test))
    .flatMap((test) => {
      const edit = findEdit(edits, test, apparatus.subfolder);
      const [was, is] = [findInSource(edit?.before, test), findInSource(edit?.after, test)];
      const isRewritten = edit && was && !isSameTest(was, is);
      const causes = isRewritten ? [edit.file] : before && statusIn(before, test) ? support : [];
      if (causes.length === 0) return [];
      const loss = 'It failed before, and passes only because it was changed.';
      const place = { claim, from, name: test.name, file: causes[0], causes };
      return { ...FACTS, ...place, strength: 'unclear', loss, failed: true, output: run.output };
    });
}

/** A helper that other files use may be emptied with no change to any test. `heldFiles` have been accounted for. */
async function findWeakenedHelpers(request: ProofRequest, replay: Replay, edits: TestEdit[], heldFiles: string[]) {
  const { apparatus, change, overlay } = replay;
  const paths = overlay
    .map(({ path }) => path)
    .filter((path) => belongsToTests(apparatus, path) && !heldFiles.includes(path));
  const [old, now] = await Promise.all([readTexts(change.before, paths), readTexts(change.after, paths)]);
  const found = [...old].map(async ([path, before]): Promise<BrokenTest[]> => {
    const tests = edits.find(({ file }) => file === path)?.before?.map(({ name }) => lastSegment(name)) ?? [];
    const weakened = await findWeakenedHelper(path, before, now.get(path) ?? '', tests);
    return weakened ? [{ ...(await describeWholeCheck(request, replay, [path])), ...weakened, file: path }] : [];
  });
  return (await Promise.all(found)).flat();
}

/** The old tests that are not `broken`. A second replay tells those that the first lost by chance from those that moved. */
async function findIntactTests({ runner }: ProofRequest, { spec, overlay, before, run }: Replay, broken: BrokenTest[]) {
  const old = testsOf(before, 'passed');
  const lost = old.filter((test) => statusIn(run, test) !== 'passed');
  const unexplained = lost.filter(({ name }) => !broken.some((test) => test.name === name));
  const rerun = unexplained.length > 0 ? await runOnce(runner, rerunSpec({ ...spec, overlay }, run)) : run;
  return [...subtract(old, lost), ...unexplained.filter((test) => statusIn(rerun, test))];
}

/** Old tests that still pass in their old form, but that the change has weakened, switched off or deleted. */
export async function findWeakenedTests(request: ProofRequest, replay: Replay, broken: BrokenTest[]) {
  const { claim, from, apparatus, change, overlay, before, head } = replay;
  if (overlay.length === 0) return [];
  if (!namesTests(before)) {
    const whole = await describeWholeCheck(request, replay);
    return whole.causes.length > 0 && whole.strength === 'weaker' ? [whole] : [];
  }

  const edits = await readTestEdits(change, (path) => kindOf(apparatus, path) === 'test');
  const gone = new Set(lostIn(head, before));
  const touched = (await findIntactTests(request, replay, broken)).filter(
    (test) => gone.has(test) || findEdit(edits, test, apparatus.subfolder),
  );
  const versions = findVersions(replay, edits, touched);
  const added = new Set(literalsOf(edits.flatMap(addedLines).join('\n')));
  const weakened = versions.map(async (test): Promise<BrokenTest[]> => {
    const { result, file, causes } = test;
    const compared = await compareVersions(replay, test, versions);
    const isLost = compared.strength === 'weaker' || (compared.strength === 'deleted' && !livesOn(test, added));
    return isLost && causes.length > 0
      ? [{ ...FACTS, ...compared, claim, from, name: result.name, file, causes, failed: false, output: '' }]
      : [];
  });
  const tests = [...(await Promise.all(weakened)).flat(), ...findRewrittenFailures(replay, edits)];
  return [
    ...tests,
    ...(await findWeakenedHelpers(
      request,
      replay,
      edits,
      tests.flatMap(({ causes }) => causes),
    )),
  ];
}
