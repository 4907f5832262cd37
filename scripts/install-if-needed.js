// Lets `npm start` and `npm test` work on a fresh clone. Runs on any Node, with nothing installed.
// Usage: node scripts/install-if-needed.js [FOLDER ...]
import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (...path) => statSync(join(...path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
/** npm writes its two files a moment apart. */
const SAME_INSTALL_MS = 5000;

function npm(args, cwd) {
  const { status } = spawnSync(`npm ${args} --no-audit --no-fund`, { cwd, shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

for (const folder of process.argv.length > 2 ? process.argv.slice(2) : ['.']) {
  const installedAt = changedAt(folder, 'node_modules', '.package-lock.json');
  if (installedAt + SAME_INSTALL_MS >= changedAt(folder, 'package-lock.json')) continue;
  // Goalpost's native modules come built, yet npm 10 would start node-gyp for one, which needs Python and make.
  npm(`ci --include=dev --loglevel=error ${folder === '.' ? '--ignore-scripts' : ''}`, folder);
}

// The one install script that is needed brings Node 24.
if (existsSync('node_modules/node') && !existsSync('node_modules/node/bin/node')) npm('rebuild node', '.');
