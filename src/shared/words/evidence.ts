import type { CheckKind } from '../checks.ts';
import type { Measurement, Observation } from '../evidence.ts';
import { formatDuration, formatQuantity, plural } from '../format.ts';
import type { Sha } from '../project.ts';

export const shortSha = (sha: Sha): string => sha.slice(0, 8);

/** The parts that are there, on one line. */
export const joinFacts = (...parts: (string | false | 0 | null | undefined)[]): string =>
  parts.filter(Boolean).join(' · ');

export const STATUS_WORDS = {
  proven: 'Proven',
  judged: 'Judged',
  confirmed: 'Confirmed',
  failed: 'Failed',
  unverified: 'Not verified',
  passed: 'Passed',
};

export const KIND_WORDS: Record<CheckKind, string> = {
  command: 'Command',
  metric: 'Metric',
  browser: 'Walkthrough',
  checklist: 'Checklist',
  judge: 'Model’s judgement',
  manual: 'Manual',
};

export function describeMeasurement({ value, unit, noise, baseline, target, reached, quick }: Measurement): string {
  const show = (amount: number) => formatQuantity({ value: amount, unit });
  const passesTarget = target < baseline ? value <= target : value >= target;
  const short = passesTarget ? 'within the noise' : `${show(Math.abs(target - value))} to go`;
  return joinFacts(
    noise > 0 ? `${show(value)} ± ${show(noise)}` : show(value),
    value !== baseline && `from ${show(baseline)}`,
    `target ${show(target)}`,
    reached ? 'reached' : short,
    quick && 'by the quick command',
  );
}

/** How a check ended, where, and how long it took. */
export function describeObservation({ exitCode, tests, items, ms, commit }: Observation): string {
  const passedItems = items?.filter(({ status }) => status === 'passed').length;
  return joinFacts(
    exitCode === null ? 'ended early' : exitCode !== undefined && `exit ${exitCode}`,
    tests && `${plural(tests.passed, 'test')} passed`,
    tests?.failed.length && `${tests.failed.length} failed`,
    tests?.skipped && `${tests.skipped} skipped`,
    items && `${passedItems} of ${plural(items.length, 'item')} passed`,
    formatDuration(ms),
    `at ${shortSha(commit)}`,
  );
}

/** What did not pass comes first. */
export const itemsInOrder = ({ items = [] }: Observation) =>
  items.toSorted((a, b) => Number(a.status === 'passed') - Number(b.status === 'passed'));

/** The reference and the last picture, where a check has both. */
export function comparisonOf({ reference, images }: Observation): NonNullable<Observation['images']> {
  const last = images?.at(-1);
  if (!reference || !last) return [];
  return [
    { label: 'Reference', file: reference },
    { label: 'Result', file: last.file },
  ];
}
