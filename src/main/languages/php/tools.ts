import { linter, runner, type Tool } from '../tool.ts';

export const tools: Tool[] = [
  runner('phpunit', {
    command: /^(phpunit(\.phar)?|pest)( |$)/,
    selects: '--filter',
    loads: '-c --configuration',
    valued: '--log-junit --testsuite --group --exclude-group --bootstrap -d',
    files: 'phpunit.xml{,.dist} phpunit.dist.xml',
  }),
  linter('phpstan', 'phpstan*.neon{,.dist}'),
  linter('psalm', 'psalm*.xml{,.dist}'),
  linter('phpcs', '{,.}phpcs.xml{,.dist}'),
];
