import { join } from 'node:path';
import { build, Platform } from 'electron-builder';
import { expect, test } from 'vitest';
import { packageRoot } from '../../src/main/store/paths.ts';
import { createFolder } from '../support/folder.ts';

// It stops short of the programs that electron-builder would download, Electron among them.
test('the deb and the AppImage can be configured from a clone with no known address', async () => {
  using folder = createFolder({ 'app/resources/.keep': '' });
  const computed: unknown[] = [];

  await build({
    projectDir: packageRoot(),
    targets: Platform.LINUX.createTarget(),
    prepackaged: join(folder.path, 'app'),
    config: { directories: { output: join(folder.path, 'dist') } },
    publish: 'never',
    effectiveOptionComputed: async (options) => computed.push(options) > 0,
  });

  expect(computed.flat(2)).toEqual(
    expect.arrayContaining([
      expect.stringContaining('/icons/hicolor/scalable/apps/goalpost-desktop.svg'),
      expect.stringContaining('/applications/app.goalpost.Goalpost.desktop'),
      expect.objectContaining({ desktop: expect.stringContaining('\nExec=AppRun %U\n') }),
    ]),
  );
});
