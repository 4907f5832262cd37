// Builds Goalpost for `npm pack` and for an install from a git URL. Runs on any Node, with nothing installed.
import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';

const { INIT_CWD = '.', npm_command: command, npm_config_global: isGlobal } = process.env;

// An install inside the clone needs no build, and `npm test` should not wait for one.
const inOwnClone = realpathSync(INIT_CWD) === realpathSync('.');
if (inOwnClone && command !== 'pack' && command !== 'publish' && !isGlobal) process.exit(0);

// A global install hands its settings down, and has left out the tools of the build.
const env = { ...process.env, npm_config_global: 'false', npm_config_location: 'project', npm_config_dry_run: 'false' };
for (const step of ['node scripts/install-if-needed.js', 'npm run build -- --logLevel error']) {
  // Standard output is npm's, which `npm pack --json` needs clean.
  const { status } = spawnSync(step, { env, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}
