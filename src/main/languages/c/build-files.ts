import { parseJson } from '../common/json.ts';
import { restoreKeys, toJson } from '../common/tables.ts';
import type { BuildFile, CheckFacts } from '../language.ts';
import { restoreCmake } from './cmake/restore.ts';

const usesCmake = ({ tools, runsTests, commands }: CheckFacts) =>
  tools.includes('ctest') || (runsTests && commands.some(([program]) => program === 'cmake'));

export const buildFiles: BuildFile[] = [
  { files: /(^|\/)CMakeLists\.txt$/, measures: usesCmake, buildsTests: true, comesBack: true, restore: restoreCmake },
  { files: /(?<!CTest(Custom|Config))\.cmake$/, measures: usesCmake, comesBack: true, restore: restoreCmake },
  {
    files: /(^|\/)CMakePresets\.json$/,
    measures: usesCmake,
    restore: ({ before, after }) =>
      toJson(restoreKeys(parseJson(before) ?? {}, parseJson(after) ?? {}, [['testPresets']]), before, after),
  },
];
