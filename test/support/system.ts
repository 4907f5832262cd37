// Runs before each test file, and gives the tests the same tools and git settings on every system.
import { delimiter, dirname, join } from 'node:path';
import { packageRoot } from '../../src/main/store/paths.ts';
import { shellPath } from '../../src/main/workspace/process/shell.ts';

process.env.GIT_CONFIG_SYSTEM = join(import.meta.dirname, 'gitconfig');
// Tests start Goalpost from its source hundreds of times, and compiling it takes most of each start.
process.env.NODE_COMPILE_CACHE = join(packageRoot(), 'node_modules/.cache/compiled');

if (process.platform === 'win32') {
  process.env.PATH = [dirname(shellPath()), process.env.PATH].join(delimiter);
  // Or `ln -s` would make a copy.
  process.env.MSYS = 'winsymlinks:nativestrict';
}
