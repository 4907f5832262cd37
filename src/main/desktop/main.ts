import { mkdirSync } from 'node:fs';
import { app, dialog, protocol } from 'electron';
import { messageOf } from '../../shared/refusal.ts';
import { goalpostHome, homePaths } from '../store/paths.ts';
import { pathInArguments } from './arguments.ts';
import { PAGE_SCHEME } from './pages.ts';
import { type Desktop, startDesktop } from './start.ts';

/** As in electron-builder.yml. Windows shows no notification under another. */
const APP_ID = 'app.goalpost.Goalpost';

function refuse(error: unknown): void {
  // On Linux this is a dialog only once the app is ready.
  void app.whenReady().then(() => {
    dialog.showErrorBox('Goalpost cannot start', messageOf(error));
    app.exit(2);
  });
}

function launch(): void {
  // On macOS the default is the data folder itself. The lock lies here too, so each data folder gets one app.
  const profile = homePaths(goalpostHome()).desktop;
  mkdirSync(profile, { recursive: true });
  app.setPath('userData', profile);

  const path = pathInArguments(process.argv, { cwd: process.cwd(), namesApp: Boolean(process.defaultApp) });
  // Chromium reorders the arguments that it passes on, so the path goes as data.
  if (!app.requestSingleInstanceLock({ path: path ?? '' })) {
    app.quit();
    return;
  }

  if (process.platform === 'win32') app.setAppUserModelId(APP_ID);
  protocol.registerSchemesAsPrivileged([
    { scheme: PAGE_SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);

  // Never awaited at the top level: `ready` comes only after this module has run to its end.
  const started: Promise<Desktop | undefined> = startDesktop(profile).catch((error) => void refuse(error));
  const open = (given: unknown) =>
    void started.then((desktop) => (typeof given === 'string' && given ? desktop?.open(given) : desktop?.show()));

  if (path) open(path);
  app.on('second-instance', (_event, _argv, _cwd, data) => open((data as { path?: unknown } | null)?.path));
  app.on('activate', () => open(undefined));
  // A folder dropped on the dock icon can arrive before `ready`.
  app.on('open-file', (event, file) => {
    event.preventDefault();
    open(file);
  });
}

try {
  launch();
} catch (error) {
  refuse(error);
}
