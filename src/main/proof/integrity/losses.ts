import { kindOf } from '../apparatus/classify.ts';
import { resolvePath } from '../apparatus/sources.ts';
import type { TestResult } from '../results/types.ts';
import type { SourceTest } from '../source/types.ts';
import { findEdit, findInSource } from './find-source.ts';
import { statusIn } from './inventory.ts';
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

/** What a change did to the apparatus, but for adding tests. */
export const touchedBy = ({ overlay, apparatus, change }: Replay): string[] =>
  overlay.map(({ path }) => path).filter((path) => change.before.has(path) || kindOf(apparatus, path) !== 'test');

export function describeLosses(replay: Replay, edits: TestEdit[], lost: TestResult[]): Loss[] {
  const touched = touchedBy(replay);
  const altered = new Set(differencesIn(edits).map(({ file }) => file));
  const shared = touched.filter((path) => !edits.some(({ file }) => file === path));
  const helpers = touched.filter((path) => edits.some(({ file, before }) => file === path && !before?.length));
  const { subfolder } = replay.apparatus;
  return lost.map((result) => {
    const edit = findEdit(edits, result, subfolder);
    const file = edit?.file ?? (result.file && resolvePath(subfolder, result.file));
    const likely = file ? shared : [...shared, ...touched.filter((path) => altered.has(path))];
    // Only the apparatus differs between the head and the replay, so what passes at the head owes that to some part of it.
    const helped = [...new Set([...likely, ...helpers])];
    const elsewhere = statusIn(replay.head, result) !== 'passed' ? likely : helped.length > 0 ? helped : touched;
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
