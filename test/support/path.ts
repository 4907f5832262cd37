import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { BUILT_IN_AGENTS } from '../../src/shared/agents/registry.ts';

/** No test may find an agent that is really installed, or its login. */
export const pathWithoutAgents = (process.env.PATH ?? '')
  .split(delimiter)
  .filter(
    (folder) =>
      !BUILT_IN_AGENTS.some((agent) => ['', '.exe', '.cmd'].some((end) => existsSync(join(folder, agent + end)))),
  )
  .join(delimiter);
