import { delimiter, join } from 'node:path';
import type { ResultReader } from '../results/reader.ts';
import { keepInVariable } from '../results/shims.ts';

const PROGRAMS = ['ruby', 'rake', 'rspec', 'rails', 'bundle', 'minitest'];

export const results: ResultReader = {
  prepare(run) {
    if (!run.runs(new RegExp(`^(${PROGRAMS.join('|')})$|\\.rb$`))) return;
    const hooks = run.copyHooks('ruby');
    // RUBYOPT cannot quote a path.
    const variables: [string, string, string][] = /\s/.test(hooks)
      ? [
          ['RUBYOPT', '-rgoalpost_hook', ' '],
          ['RUBYLIB', hooks, delimiter],
        ]
      : [['RUBYOPT', `-r${join(hooks, 'goalpost_hook')}`, ' ']];
    for (const variable of variables) run.add(...variable);
    if (!variables.some(([name]) => run.overrides(name))) return;
    for (const program of PROGRAMS)
      run.shim(program, variables.map((variable) => keepInVariable(...variable)).join('\n'));
  },
};
