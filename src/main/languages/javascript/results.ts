import { join } from 'node:path';
import type { ResultReader } from '../results/reader.ts';
import { keepInVariable } from '../results/shims.ts';
import { readBunTest } from './bun-results.ts';

export const results: ResultReader = {
  prepare(run) {
    // Coverage tools pass over node_modules. Node 20 hangs on colouring a stack frame there that has no package's folder.
    const preload = `--require ${JSON.stringify(join(run.copyHooks('javascript', 'node_modules/goalpost'), 'hook.cjs'))}`;
    run.add('NODE_OPTIONS', preload, ' ');
    if (run.overrides('NODE_OPTIONS')) run.shim('node', keepInVariable('NODE_OPTIONS', preload, ' '));
    // Bun leaves passing tests out where it takes its caller for a coding agent.
    if (run.mayBeLouder('bun test')) run.set('AGENT', '0');
  },
  readOutput: readBunTest,
  speakTap: ['tap', 'tape', 'ava'],
};
