import { runner, type Tool } from '../tool.ts';

export const tools: Tool[] = [
  runner('phpunit', {
    command: /^(phpunit|pest)( |$)/,
    selects: '--filter',
    valued: '--log-junit',
    files: 'phpunit.xml{,.dist}',
  }),
];
