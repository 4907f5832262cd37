import { linter, runner, type Tool } from '../tool.ts';

export const tools: Tool[] = [
  runner('rspec', {
    selects: '-e --example',
    loads: '-r --require',
    valued: '-f --format -o --out',
    files: '.rspec .simplecov',
  }),
  runner('minitest', { command: /^(rake|rails) test( |$)/, files: '.simplecov' }),
  linter('rubocop', '.rubocop*.yml'),
];
