// npm run bench [-- NAME ...]. Every agent here is scripted. Exits 1 where a figure misses its goal.

import { memory } from './excess.ts';
import { graphs } from './graphs.ts';
import { overhead, scaling } from './overhead.ts';
import { soak } from './soak.ts';
import { surfaces } from './surfaces.ts';

const BENCHMARKS = { overhead, scaling, memory, surfaces, graphs, soak };

const names = process.argv.slice(2);
const unknown = names.find((name) => !(name in BENCHMARKS));
if (unknown) throw new Error(`There is no benchmark "${unknown}". There are: ${Object.keys(BENCHMARKS).join(', ')}.`);

for (const [benchmark, measure] of Object.entries(BENCHMARKS)) {
  if (names.length && !names.includes(benchmark)) continue;
  for await (const { name, value, unit, atMost, atLeast } of measure()) {
    const holds = value <= (atMost ?? value) && value >= (atLeast ?? value);
    const goal = atMost !== undefined ? `(at most ${atMost})` : atLeast !== undefined ? `(at least ${atLeast})` : '';
    console.log(
      `${holds ? 'ok  ' : 'MISS'}  ${name.padEnd(66)}${Number(value.toPrecision(3))} ${unit} ${goal}`.trimEnd(),
    );
    if (!holds) process.exitCode = 1;
  }
}
