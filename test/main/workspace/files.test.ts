import { rmSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { discardFolder } from '../../../src/main/workspace/files.ts';
import { createFolder } from '../../support/folder.ts';

vi.mock('node:fs', { spy: true });

test('a temporary folder that a program still has open stops nothing on Windows, and is a fault elsewhere', () => {
  using folder = createFolder({ 'daemon.log': '' });
  const busy = () => {
    throw new Error('EBUSY: resource busy or locked');
  };

  vi.mocked(rmSync).withImplementation(busy, () => {
    expect(() => discardFolder(folder.path, 'win32')).not.toThrow();
    expect(() => discardFolder(folder.path, 'linux')).toThrow('EBUSY');
  });
});
