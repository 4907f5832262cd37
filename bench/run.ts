// npm run bench [-- NAME ...]. Every agent here is scripted. Exits 1 where a figure misses its goal.

import { commits } from './commits/commits.ts';
import { memory } from './excess.ts';
import { graphs } from './graphs.ts';
import { longSuite } from './long-suite.ts';
import type { Figure } from './measure.ts';
import { ordinary } from './ordinary.ts';
import { overhead, scaling } from './overhead.ts';
import { soak } from './soak.ts';
import { surfaces } from './surfaces.ts';
import { window } from './window.ts';

const BENCHMARKS = { overhead, scaling, memory, surfaces, graphs, ordinary, soak, 'long-suite': longSuite };

/** These need more than the repository, so they run only when named. The words after `commits` are its arguments. */
const ON_REQUEST = { window, commits };

async function print(figures: AsyncGenerator<Figure>): Promise<void> {
  for await (const { name, value, unit, atMost, atLeast } of figures) {
    const holds = value <= (atMost ?? value) && value >= (atLeast ?? value);
    const goal = atMost !== undefined ? `(at most ${atMost})` : atLeast !== undefined ? `(at least ${atLeast})` : '';
    console.log(
      `${holds ? 'ok  ' : 'MISS'}  ${name.padEnd(66)}${Number(value.toPrecision(3))} ${unit} ${goal}`.trimEnd(),
    );
    if (!holds) process.exitCode = 1;
  }
}

const all = { ...BENCHMARKS, ...ON_REQUEST };
const words = process.argv.slice(2);
const names = words.includes('commits') ? words.slice(0, words.indexOf('commits') + 1) : words;
const unknown = names.find((name) => !(name in all));
if (unknown) throw new Error(`There is no benchmark "${unknown}". There are: ${Object.keys(all).join(', ')}.`);

for (const [name, measure] of Object.entries(all))
  if (names.length > 0 ? names.includes(name) : name in BENCHMARKS) await print(measure(words.slice(names.length)));
