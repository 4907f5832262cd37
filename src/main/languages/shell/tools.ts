import { linter, runner, type Tool } from '../tool.ts';

export const tools: Tool[] = [
  runner('bats', { selects: '-f --filter', operands: 'everything' }),
  linter('shellcheck', '.shellcheckrc'),
];
