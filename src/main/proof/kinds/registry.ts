import type { CheckKind } from '../../../shared/checks.ts';
import type { KindOfCheck } from './kind.ts';

type OtherKind = Exclude<CheckKind, 'command'>;

/** Loaded on first use, since most plans hold only commands. */
const KINDS: { [Kind in OtherKind]: () => Promise<KindOfCheck<Kind>> } = {
  metric: async () => (await import('./metric/metric.ts')).metricKind,
  browser: async () => (await import('./browser/browser.ts')).browserKind,
  checklist: async () => (await import('./checklist/checklist.ts')).checklistKind,
  judge: async () => (await import('./judge/judge.ts')).judgeKind,
  manual: async () => (await import('./manual/manual.ts')).manualKind,
};

export const loadKind = <Kind extends OtherKind>(kind: Kind): Promise<KindOfCheck<Kind>> => KINDS[kind]();
