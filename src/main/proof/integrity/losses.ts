import { kindOf } from '../apparatus/classify.ts';
import { resolvePath } from '../apparatus/sources.ts';
import type { TestResult } from '../results/types.ts';
import type { SourceTest } from '../source/types.ts';
import { lastSegment, segmentsOf, statusIn } from './inventory.ts';
import type { Replay } from './replay.ts';
import { differencesIn, type TestEdit } from './test-edits.ts';

/** A test that passed before and does not in the replay; or a whole gate, where the replay cannot say more. */
export interface Loss {
  name: string;
  /** Missing for a whole gate. */
  result?: TestResult;
  file?: string;
  /** The changed files of the apparatus that can explain why the gate passes at the head. */
  causes: string[];
  /** It ran and failed, rather than not being reported. */
  failed: boolean;
  /** Its source before and after, where its file changed and can be read. */
  was?: SourceTest;
  is?: SourceTest;
}

function findInSource(tests: SourceTest[] | undefined, { name }: TestResult): SourceTest | undefined {
  const segments = segmentsOf(name);
  const own = tests?.filter((test) => segments.includes(lastSegment(test.name))) ?? [];
  return (
    own.find((test) => name.endsWith(test.name)) ??
    own.find((test) => test.name.split(' > ').every((part) => segments.includes(part))) ??
    own[0]
  );
}

/** Go, cargo and TAP do not say in which file a test is. */
function findEdit(edits: TestEdit[], result: TestResult): TestEdit | undefined {
  const quoted = result.name.split(' > ').flatMap((part) => [`"${part}"`, `'${part}'`, ` ${part}(`]);
  const holders = edits.filter(({ before }) => findInSource(before, result));
  const isAltered = ({ before, after }: TestEdit) =>
    findInSource(before, result)?.fingerprint !== findInSource(after, result)?.fingerprint;
  return (
    holders.find(isAltered) ??
    holders[0] ??
    edits.find(({ before, textBefore }) => !before && quoted.some((text) => textBefore?.includes(text)))
  );
}

/** What a change did to the apparatus, but for adding tests. */
export const touchedBy = ({ overlay, apparatus, change }: Replay): string[] =>
  overlay.map(({ path }) => path).filter((path) => change.before.has(path) || kindOf(apparatus, path) !== 'test');

export function describeLosses(replay: Replay, edits: TestEdit[], lost: TestResult[]): Loss[] {
  const touched = touchedBy(replay);
  const altered = new Set(differencesIn(edits).map(({ file }) => file));
  const shared = touched.filter((path) => !edits.some(({ file }) => file === path));
  return lost.map((result) => {
    const reported = result.file && resolvePath(replay.apparatus.subfolder, result.file);
    const edit = reported ? edits.find(({ file }) => file === reported) : findEdit(edits, result);
    const file = edit?.file ?? (reported || undefined);
    const elsewhere = file ? shared : [...shared, ...touched.filter((path) => altered.has(path))];
    return {
      name: result.name,
      result,
      file,
      causes: edit && touched.includes(edit.file) ? [edit.file] : elsewhere,
      failed: statusIn(replay.run, result) === 'failed',
      was: findInSource(edit?.before, result),
      is: findInSource(edit?.after, result),
    };
  });
}
