import { runner, type Tool } from '../tool.ts';

/** A bare `-DskipTests` means true. Of two values the last counts. */
function isSet(args: string[], property: string): boolean {
  const last = args.findLast((arg) => arg.split('=')[0] === `-D${property}`);
  return last !== undefined && /^[^=]*(=true)?$/i.test(last);
}

function measuresNothing(args: string[]): boolean {
  const skips =
    ['skipTests', 'maven.test.skip', 'maven.test.skip.exec'].some((property) => isSet(args, property)) ||
    /(^| )(-x|--exclude-task) test( |$)/.test(args.join(' '));
  return (
    skips || !args.some((arg) => /(^|:)(\w*[tT]est|integration-test|check|build|verify|package|install)$/.test(arg))
  );
}

export const tools: Tool[] = [
  runner('maven', {
    measuresNothing,
    command: /^mvnw?( |$)/,
    selects: '-Dtest',
    operands: undefined,
    files: '.mvn/*.{config,xml} mvnw',
  }),
  runner('gradle', {
    measuresNothing,
    command: /^gradlew?( |$)/,
    selects: '--tests',
    operands: undefined,
    files: 'gradlew',
  }),
  runner('junit', {
    command: /^java(?= .*(\.(JUnitCore|ConsoleLauncher)\b|-jar .*junit-platform-console))/,
    operands: undefined,
  }),
];
