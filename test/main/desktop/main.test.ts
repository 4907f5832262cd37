import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { runPaths } from '../../../src/main/store/paths.ts';
import { listRuns } from '../../../src/main/store/runs.ts';
import { COMMAND_MESSAGE, PORT_MESSAGE } from '../../../src/shared/bridge.ts';
import { openRoute, runRoute } from '../../../src/shared/routes.ts';
import { type Bench, createBench } from '../../support/bench.ts';
import { openChannel } from './channel.ts';
import { createElectron, isPrevented } from './electron-stand-in.ts';

type Electron = ReturnType<typeof createElectron>;

const until = (check: () => unknown) => vi.waitFor(check, { timeout: 120_000 });
afterEach(() => void vi.unstubAllEnvs());

function createProject(): Bench {
  const bench = createBench();
  onTestFinished(() => bench[Symbol.dispose]());
  return bench;
}

/** Runs the app's entry point, as far as a window or an exit. */
async function launch({ home }: Bench, args: string[] = [], electron = createElectron()): Promise<Electron> {
  vi.resetModules();
  vi.doMock('electron', () => electron);
  vi.stubEnv('GOALPOST_HOME', home).stubEnv('TERM', 'xterm');
  process.argv = ['goalpost', ...args];
  await import('../../../src/main/desktop/main.ts');
  const { app, seen } = electron;
  await until(() => expect(seen.options.length + app.exit.mock.calls.length + app.quit.mock.calls.length).toBe(1));
  onTestFinished(async () => {
    if (seen.options.length) await shutDown(electron);
  });
  return electron;
}

async function shutDown({ powerMonitor, app }: Electron): Promise<void> {
  powerMonitor.emit('shutdown');
  await until(() => expect(app.exit).toHaveBeenCalledWith(0));
}

function connect({ ipcMain, window }: Electron, senderFrame: object | null = window.webContents.mainFrame) {
  const channel = openChannel();
  ipcMain.emit(PORT_MESSAGE, { senderFrame, ports: [channel.port] });
  return channel;
}

const routesSent = ({ window }: Electron) =>
  window.webContents.send.mock.calls.flatMap(([channel, { route }]) => (channel === COMMAND_MESSAGE ? [route] : []));

test('a folder reaches the window from the arguments, a second launch and the dock', async () => {
  const bench = createProject();
  const first = await launch(bench, ['one']);
  const second = createElectron();
  second.app.requestSingleInstanceLock.mockReturnValue(false);
  await launch(bench, ['--no-sandbox', 'two'], second);

  first.app.emit('second-instance', {}, [], '', second.app.requestSingleInstanceLock.mock.lastCall?.[0]);
  expect(isPrevented(first.app, 'open-file', {}, resolve('three'))).toBe(true);

  await until(() => expect(routesSent(first)).toEqual(['one', 'two', 'three'].map((name) => openRoute(resolve(name)))));
  expect(second.seen.options).toEqual([]);
  expect(first.app.setPath).toHaveBeenCalledWith('userData', join(bench.home, 'desktop'));
});

test('a run from a chat is shown, and carried on until it needs a person', async () => {
  const bench = createProject();
  const source = { kind: 'quick', until: 'test -f done.txt' } as const;
  const run = (await bench.create({ source, yes: false })).state.id;

  const electron = await launch(bench, [runPaths(bench.home, run).root]);

  await until(() => expect(listRuns(bench.store)[0]?.state).toBe('needs-you'));
  expect(routesSent(electron)).toEqual([runRoute(run)]);
});

test('the window is confined to its own page, and only that page is served', async () => {
  const electron = await launch(createProject());
  const { webContents } = electron.window;
  expect(electron.seen.options).toMatchObject([{ webPreferences: { sandbox: true, contextIsolation: true } }]);

  expect(isPrevented(webContents, 'will-navigate', { url: 'file:///projects/page.html' })).toBe(true);
  expect(isPrevented(webContents, 'will-navigate', { url: `${webContents.mainFrame.url}#/settings` })).toBe(false);
  const openWindow = webContents.setWindowOpenHandler.mock.lastCall?.[0];
  expect(openWindow({ url: 'http://localhost:3000/' })).toEqual({ action: 'deny' });
  expect(electron.shell.openExternal.mock.calls).toEqual([['http://localhost:3000/']]);

  const isAllowed = electron.session.defaultSession.setPermissionCheckHandler.mock.lastCall?.[0];
  const asked = ['clipboard-sanitized-write', 'clipboard-read', 'media', 'openExternal'];
  expect(asked.filter((permission) => isAllowed(null, permission))).toEqual(['clipboard-sanitized-write']);

  using own = connect(electron);
  expect(await own.api.settings.notice.query()).toBeNull();
  for (const frame of [null, { url: webContents.mainFrame.url }]) await once(connect(electron, frame).far, 'close');
  webContents.mainFrame.url = 'https://example.com/';
  await once(connect(electron).far, 'close');
});

test('a shutdown is asked to wait while the app stops', async () => {
  const { powerMonitor, app } = await launch(createProject());

  expect(isPrevented(powerMonitor, 'shutdown')).toBe(true);

  await until(() => expect(app.exit).toHaveBeenCalledWith(0));
});

test('the end of a Windows session stops the app', async () => {
  const { window, app } = await launch(createProject());

  window.emit('session-end');

  await until(() => expect(app.exit).toHaveBeenCalledWith(0));
});

test('a database from a newer version is refused in a dialog, and no window opens', async () => {
  const bench = createProject();
  bench.store.db.pragma('user_version = 999');

  const { dialog, app, seen } = await launch(bench);

  expect(dialog.showErrorBox).toHaveBeenCalledWith(
    'Goalpost cannot start',
    expect.stringContaining('a newer Goalpost'),
  );
  expect([app.exit.mock.calls, seen.options]).toEqual([[[2]], []]);
});
