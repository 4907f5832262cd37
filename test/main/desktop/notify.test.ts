import { expect, onTestFinished, test, vi } from 'vitest';
import { createElectron } from './electron-stand-in.ts';

test.each([
  ['win32', true, ['Done']],
  ['win32', false, []],
  ['darwin', false, ['Done']],
])('on %s, with isPackaged %s, the notifications are %j', async (platform, isPackaged, shown) => {
  const electron = createElectron();
  Object.assign(electron.app, { isPackaged });
  vi.resetModules();
  vi.doMock('electron', () => electron);
  const { notify } = await import('../../../src/main/desktop/notify.ts');
  onTestFinished(() => void vi.unstubAllGlobals());
  vi.stubGlobal('process', Object.create(process, { platform: { value: platform } }));

  notify({ title: 'Done', body: '' }, () => {});

  expect(electron.seen.notices.map(({ title }) => title)).toEqual(shown);
});
