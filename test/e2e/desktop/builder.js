// The app as it is shipped, but for the one fuse that Playwright needs to attach.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const electronDist = process.env.ELECTRON_OVERRIDE_DIST_PATH;

export default {
  extends: 'electron-builder.yml',
  directories: { output: 'dist/smoke' },
  electronFuses: { enableNodeCliInspectArguments: true },
  ...(electronDist && { electronDist, electronVersion: readFileSync(join(electronDist, 'version'), 'utf8').trim() }),
};
