import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { withTripwires } from '../../../../src/main/proof/source/tripwires.ts';
import { packageRoot } from '../../../../src/main/store/paths.ts';
import { createFolder, writeFiles } from '../../../support/folder.ts';

const PROGRAM = `process.on('uncaughtException', () => {});
process.on('unhandledRejection', () => {});
process.exitCode = 0;
export const stop = (code: number) => process.exit(code);
export const end = () => process.exit(0);
`;

// Under ts-jest or ts-node a type error stops a test file from loading, which would pass for an exit.
test('tripwires compile under strict types and an old target', async () => {
  using folder = createFolder();
  const wired = withTripwires('cli.ts', '', PROGRAM, { mains: ['/test/cli.test.ts'], ownsStatus: true });
  const compilerOptions = {
    ...{ strict: true, noUncheckedIndexedAccess: true, skipLibCheck: true, noEmit: true, target: 'es2018' },
    ...{ types: ['node'], typeRoots: [join(packageRoot(), 'node_modules/@types')] },
  };
  writeFiles(folder.path, { 'cli.ts': wired, 'tsconfig.json': JSON.stringify({ compilerOptions }) });
  const { stdout, exitCode } = await execa('tsc', ['-p', folder.path], { preferLocal: true, reject: false });

  expect(wired.split('\n').filter((line) => line.includes('97'))).toHaveLength(5);
  expect({ stdout, exitCode }).toEqual({ stdout: '', exitCode: 0 });
});
