import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runWithoutTerminal } from '../../../src/main/workspace/process/command.ts';
import { childEnvironment } from '../../../src/main/workspace/process/environment.ts';
import { programOnPath, withoutCmdShim } from '../../../src/main/workspace/process/programs.ts';
import { scriptCall } from '../../../src/main/workspace/process/shell.ts';
import { createFolder } from '../../support/folder.ts';
import { eventually, read, signal } from './support.ts';

test('on Windows a program is taken from the PATH, never from the working folder', () => {
  using folder = createFolder({ 'git.exe': '', 'tools/git.exe': '' });
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('PATH', ['', '.', join(folder.path, 'none'), join(folder.path, 'tools')].join(delimiter));

  expect(programOnPath('git', 'win32')).toBe(join(folder.path, 'tools', 'git.exe'));
  expect(programOnPath('git', 'darwin')).toBe('git');
});

test("npm's shim for `sh` is run in the place of its `.cmd`, and any other program as it is", () => {
  using folder = createFolder({ codex: '', 'codex.CMD': '', 'mine.cmd': '', 'claude.exe': '' });
  const at = (...names: string[]) => names.map((name) => join(folder.path, name));

  expect(at('codex.CMD', 'mine.cmd', 'claude.exe').map(withoutCmdShim)).toEqual(at('codex', 'mine.cmd', 'claude.exe'));
});

test('a script with no terminal gives its exit status, and a stop ends it', async () => {
  using folder = createFolder();
  const place = { cwd: folder.path, env: childEnvironment() };
  const stop = new AbortController();
  const stopped = runWithoutTerminal(scriptCall('echo up > ready; sleep 600'), { ...place, signal: stop.signal });

  expect(await runWithoutTerminal(scriptCall('exit "$1"', ['7']), { ...place, signal })).toBe(7);
  await eventually(() => expect(read(folder.path, 'ready')).toBe('up\n'));
  stop.abort();
  expect(await stopped).not.toBe(0);
});
