import { linter, runner, type Tool } from '../tool.ts';

export const tools: Tool[] = [
  runner('rspec', {
    selects: '-e --example',
    loads: '-r --require',
    valued: '-f --format -o --out -I -t --tag -P --pattern --seed --order',
    files: '.rspec{,-local} .simplecov',
  }),
  runner('minitest', { command: /^(rake|rails) test( |$)/, files: '.simplecov' }),
  runner('rake', { command: /^rake(( spec| default)( |$)|$)/, operands: undefined, files: '.rspec .simplecov' }),
  linter('rubocop', '.rubocop*.yml'),
];
