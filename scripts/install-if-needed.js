// Lets `npm start` and `npm test` work on a fresh clone. Runs on any Node, with nothing installed.
// Usage: node scripts/install-if-needed.js [FOLDER ...]
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (...path) => statSync(join(...path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
/** npm writes its two files a moment apart. */
const SAME_INSTALL_MS = 5000;

for (const folder of process.argv.length > 2 ? process.argv.slice(2) : ['.']) {
  const installedAt = changedAt(folder, 'node_modules', '.package-lock.json');
  if (installedAt + SAME_INSTALL_MS >= changedAt(folder, 'package-lock.json')) continue;
  const { status } = spawnSync('npm ci --include=dev --no-audit --no-fund', {
    cwd: folder,
    shell: true,
    stdio: 'inherit',
  });
  if (status !== 0) process.exit(status ?? 1);
}
