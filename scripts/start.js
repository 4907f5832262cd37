// Opens the built app, or serves the same interface on loopback where Electron cannot run.
// Usage: npm start [-- FOLDER]
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const DOWNLOAD_MS = 10 * 60_000;
/** Electron that fails sooner than this never got going: a library, the display or its sandbox is missing. */
const STARTING_MS = 15_000;
/** The app has shown why it refuses, and `serve` would refuse too. */
const REFUSED = 2;

const root = join(import.meta.dirname, '..');
const require = createRequire(import.meta.url);
const args = process.argv.slice(2);
// In an editor's terminal the variable is often set, and would turn Electron into Node.
const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;

/** Runs in the folder where the person typed `npm start`. Ends this process too, if they asked for the end. */
async function run(program, programArgs) {
  const child = spawn(program, programArgs, { cwd: env.INIT_CWD, env, stdio: 'inherit' });
  let askedToEnd = false;
  const pass = (signal) => {
    askedToEnd = true;
    // On Windows the console tells the child too, and a signal from here would end it on the spot.
    if (process.platform !== 'win32') child.kill(signal);
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, pass);
  const [status] = await once(child, 'exit').catch(() => []);
  if (askedToEnd) process.exit(status ?? 1);
  return status ?? 1;
}

function download() {
  const installer = require.resolve('electron/install.js');
  if (!existsSync(join(installer, '..', 'path.txt'))) console.log('Downloading Electron…');
  return spawnSync(process.execPath, [installer], { timeout: DOWNLOAD_MS }).status === 0;
}

/** Gives the reason why the app cannot be opened, or does not return. */
async function openApp() {
  if (process.platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY) return 'there is no display';

  if (!env.ELECTRON_OVERRIDE_DIST_PATH && !download()) return 'its download failed (`npx install-electron` shows why)';

  const started = performance.now();
  const status = await run(require('electron'), [root, ...args]);
  if (status === 0 || status === REFUSED || performance.now() - started > STARTING_MS) process.exit(status);
  return 'it failed as it started';
}

console.log(`Electron cannot run here, since ${await openApp()}. Serving the same interface to your browser.`);
// The switches are Electron's.
const paths = args.filter((arg) => !arg.startsWith('-'));
process.exit(await run(process.execPath, [join(root, 'bin', 'goalpost.js'), 'serve', ...paths]));
