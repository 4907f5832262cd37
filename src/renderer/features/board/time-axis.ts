const SECOND = 1000;
const STEPS = [
  ...[1, 2, 5, 10, 15, 30].flatMap((count) => [count * SECOND, count * 60 * SECOND]),
  ...[1, 2, 3, 6, 12, 24].map((hours) => hours * 3600 * SECOND),
].sort((a, b) => a - b);
const MOST_TICKS = 7;

/** Round times from 0, with room for a label after the last. */
export function ticksWithin(ms: number): number[] {
  const day = STEPS.at(-1) ?? ms;
  // A label shows no seconds past a minute, so there the steps are whole minutes.
  const least = Math.max(ms / MOST_TICKS, ms > 65 * SECOND ? 60 * SECOND : 0);
  const step = STEPS.find((each) => each >= least) ?? Math.ceil(least / day) * day;
  return Array.from({ length: Math.ceil((0.9 * ms) / step) }, (_, index) => index * step);
}
