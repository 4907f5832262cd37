import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { needsLoginShell, readLoginEnvironment, withoutAppImage } from '../../../src/main/desktop/login-environment.ts';
import { readIfPresent } from '../../../src/main/workspace/files.ts';
import { createFolder } from '../../support/folder.ts';

const never = new AbortController().signal;
const asLauncher = (HOME: string) => ({ HOME, SHELL: '/bin/sh', PATH: '/usr/bin:/bin' });

describe.skipIf(process.platform === 'win32')('the login shell', () => {
  test('gives its variables whole, past a profile that prints, asks and leaves a process running', async () => {
    using home = createFolder({
      '.profile': [
        'echo "Welcome=back"; read answer',
        '(while [ -d "$HOME" ]; do sleep 1; done) &',
        'export PATH="$HOME/tools é:$PATH" KEY="line one\nb=two"',
      ].join('\n'),
    });
    const env = await readLoginEnvironment(asLauncher(home.path), never);

    expect(env.PATH?.split(':')[0]).toBe(join(home.path, 'tools é'));
    expect(env.KEY).toBe('line one\nb=two');
    for (const name of ['Welcome', 'b', 'PWD', 'GOALPOST_ENV_FILE']) expect(env).not.toHaveProperty(name);
  });

  test('is ended at the deadline', async () => {
    using home = createFolder({ '.profile': 'echo $$ > "$HOME/pid"; while :; do :; done' });
    const deadline = new AbortController();
    const reading = readLoginEnvironment(asLauncher(home.path), deadline.signal);
    const pid = () => Number(readIfPresent(join(home.path, 'pid')));
    await expect.poll(pid, { timeout: 60_000 }).toBeGreaterThan(0);

    deadline.abort();

    expect(await reading).toEqual({});
    await vi.waitFor(() => expect(() => process.kill(pid(), 0)).toThrow('ESRCH'), { timeout: 60_000 });
  });

  test('gives nothing where it is missing or fails', async () => {
    using home = createFolder({ '.profile': 'exit 3' });
    expect(await readLoginEnvironment(asLauncher(home.path), never)).toEqual({});
    expect(await readLoginEnvironment({ SHELL: join(home.path, 'gone') }, never)).toEqual({});
  });
});

test('the login shell is asked only where no terminal started the app', () => {
  expect([needsLoginShell('darwin', {}), needsLoginShell('linux', { TERM: 'linux' })]).toEqual([true, true]);
  expect([needsLoginShell('darwin', { TERM: 'xterm' }), needsLoginShell('win32', {})]).toEqual([false, false]);
});

test("an AppImage's own additions reach no child", () => {
  const APPDIR = '/tmp/.mount_Goal1';
  const added = { APPDIR, APPIMAGE: '/apps/Goalpost.AppImage', ARGV0: './Goalpost.AppImage', OWD: '/apps' };
  const paths = { PATH: `${APPDIR}:${APPDIR}/usr/sbin:/usr/bin`, LD_LIBRARY_PATH: `${APPDIR}/usr/lib` };
  expect(withoutAppImage({ ...added, ...paths, DISPLAY: ':0' })).toEqual({ PATH: '/usr/bin', DISPLAY: ':0' });
  expect(withoutAppImage({ APPDIR, ...paths })).toEqual({ APPDIR, ...paths });
});
