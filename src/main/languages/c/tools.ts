import { runner, type Tool } from '../tool.ts';

export const tools: Tool[] = [
  runner('ctest', {
    selects: '-R --tests-regex',
    operands: undefined,
    files: 'CTest{Custom,Config}.cmake{,.in}',
  }),
];
