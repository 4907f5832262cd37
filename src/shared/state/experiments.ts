import type { MetricSeries } from '../metric-plot.ts';
import type { Attempt, RunState } from './types.ts';

export const measurementOf = ({ proof }: Attempt, criterion: string) =>
  proof?.claims.find(({ of, id }) => of === 'criterion' && id === criterion)?.observation?.measurement;

/** The checked attempts of the tasks that are to prove a criterion, oldest first. */
export const experimentsOf = (state: RunState, criterion: string): Attempt[] =>
  [...state.tasks.values()]
    .filter(({ definition }) => definition.proves.includes(criterion))
    .flatMap(({ attempts }) => attempts)
    .filter(({ proof }) => proof)
    .toSorted((a, b) => a.startedAt - b.startedAt);

/** The attempt that reaches the target is not ended as an experiment: it goes on to review. */
export const wasKept = ({ kept, proof }: Attempt): boolean => kept ?? proof?.failures.length === 0;

/** Nothing, until an experiment has been measured. */
export function seriesOf(state: RunState, criterion: string): MetricSeries | undefined {
  const measured = experimentsOf(state, criterion).flatMap((attempt, index) => {
    const measurement = measurementOf(attempt, criterion);
    return measurement ? [{ ...measurement, experiment: index + 1, kept: wasKept(attempt) }] : [];
  });
  const scale = measured.findLast(({ quick }) => !quick) ?? measured.at(-1);
  if (!scale) return undefined;
  const isApart = ({ quick, baseline }: typeof scale) => quick && !scale.quick && baseline !== 0;
  const points = measured.map((each) =>
    isApart(each) ? { ...each, value: (each.value / each.baseline) * scale.baseline } : each,
  );
  return {
    baseline: scale.baseline,
    target: scale.target,
    unit: scale.unit,
    scaled: measured.some((each) => isApart(each)),
    points,
  };
}
