import { runner, type Tool } from '../tool.ts';

export const tools: Tool[] = [
  runner('maven', {
    command: /^mvnw?( |$)/,
    selects: '-Dtest',
    operands: undefined,
    files: '.mvn/*.{config,xml} mvnw',
  }),
  runner('gradle', { command: /^gradlew?( |$)/, selects: '--tests', operands: undefined, files: 'gradlew' }),
];
