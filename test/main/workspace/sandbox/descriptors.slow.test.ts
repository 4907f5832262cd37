import { execFileSync } from 'node:child_process';
import { spawn } from 'node-pty';
import { expect, onTestFinished, test } from 'vitest';
import { runInTerminal } from '../../../../src/main/agents/terminal.ts';
import { writeFiles } from '../../../support/folder.ts';
import { createProject, outputOf, read, signal } from '../support.ts';
import { leaseChecker } from './support.ts';

const LIST = 'for n in $(seq 3 200); do if [ -e /dev/fd/$n ]; then echo $n; fi; done; echo listed';

test.runIf(process.platform === 'linux')('no check and no agent inherits a file descriptor', async () => {
  const folder = createProject();
  // A terminal's descriptor is inherited, as Electron's are.
  const terminal = spawn('sleep', ['600'], {});
  onTestFinished(() => terminal.kill());
  expect(execFileSync('sh', ['-c', LIST], { encoding: 'utf8' })).toMatch(/^\d+$/m);

  for (const sandboxed of [true, false])
    expect(await outputOf(await leaseChecker(folder, { sandboxed }), LIST)).toBe('listed');
  writeFiles(folder, { prompt: '' });
  const files = { prompt: 'prompt', stdout: 'out', stderr: 'err', exit: 'exit' };
  await runInTerminal({ command: ['sh', '-c', LIST], cwd: folder, env: { PATH: '/usr/bin:/bin' }, files, signal });
  expect(read(folder, 'out')).toBe('listed\n');
});
