import { expect, test } from 'vitest';
import { LIST_ON_MACOS } from '../../../src/main/workspace/process/sweep.ts';
import { sh } from '../../support/shell.ts';

test("on macOS a marked process brings its group to the sweep, unless that is launchd's or the sweep's own", () => {
  const listing = ['11 10 node A_B=1', '21 1 app A_B=1', '31 700 git A_B=1', '41 40 node A_C=1'].join('\n');
  const ps = `ps() { if [ "$1" = -o ]; then echo '  700'; else echo '${listing}'; fi; }`;

  expect(sh('/', `${ps}; set -- A_B=; ${LIST_ON_MACOS}`).split('\n')).toEqual(['11', '10', '21', '31']);
});
