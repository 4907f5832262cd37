import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { runPaths } from '../../../src/main/store/paths.ts';
import { probeSandbox } from '../../../src/main/workspace/sandbox/probe.ts';
import type { Checkout } from '../../../src/main/workspace/types.ts';
import { writeFiles } from '../../support/folder.ts';
import { sh } from '../../support/shell.ts';
import { createBase, createProject, FILES, outputOf, read, signal, startRun } from './support.ts';

const succeeds = async (checkout: Checkout, command: string) =>
  (await checkout.run(command, { signal })).exitCode === 0;

/** Not under /tmp, which the sandbox hides as a whole: each rule must hold by itself. */
function createVisibleProject(files = FILES): string {
  vi.stubEnv('TMPDIR', '/var/tmp');
  return createProject(files);
}

test('the probe passes here, and names the fix where bubblewrap is missing', async () => {
  expect(await probeSandbox()).toEqual({ works: true });
  vi.stubEnv('PATH', createBase());
  if (process.platform === 'linux')
    expect(await probeSandbox()).toMatchObject({ fix: expect.stringContaining('install bubblewrap') });
});

test('a check and setup write only to their own places', async () => {
  const folder = createVisibleProject();
  const remote = join(dirname(folder), 'remote.git');
  sh(folder, `git init -q --bare '${remote}'`);
  const { workspace, baseline, repo, home } = await startRun(folder, {
    sandboxed: true,
    setup: `touch '${folder}/setup'; true`,
  });
  writeFiles(home, { 'shots/.keep': '' });
  await using worker = await workspace.lease('worker', baseline, { signal });
  await using checker = await workspace.lease('checker', baseline, { signal });

  expect(await succeeds(checker, 'touch x $TMPDIR/x && mkdir -p $npm_config_cache && git log && git status')).toBe(
    true,
  );
  await checker.run(`touch '${home}/shots/a'`, { signal, writable: [join(home, 'shots')] });
  const outside = [folder, process.env.HOME ?? '', repo.gitDir, worker.root, dirname(checker.root), home].map((path) =>
    join(path, 'escaped'),
  );
  await outputOf(
    checker,
    `touch ${outside.join(' ')}; git -C '${folder}' branch escaped; git -C '${folder}' push '${remote}' trunk`,
  );
  await outputOf(checker, `: > .git/config; git push '${remote}' HEAD:refs/heads/x`);

  expect(existsSync(join(home, 'shots/a'))).toBe(true);
  expect(outside.filter(existsSync)).toEqual([]);
  expect(sh(folder, `git status --porcelain; git branch; git -C '${remote}' for-each-ref`)).toBe('* trunk');
});

test('hidden checks, records and push credentials cannot be read', async () => {
  const folder = createVisibleProject();
  const [user, plan] = [process.env.HOME ?? '', join(dirname(folder), 'plan.yaml')];
  const earlier = await startRun(folder);
  const { workspace, baseline, home, run } = await startRun(folder, { sandboxed: true, denyRead: [plan] });
  vi.stubEnv('GH_TOKEN', 'Quartz');
  vi.stubEnv('SSH_AUTH_SOCK', join(user, 'Quartz.sock'));
  await using other = await workspace.lease('checker', baseline, { signal });
  const hidden = [
    plan,
    join(home, 'db/goalpost.db'),
    join(runPaths(home, run).session(1), 'prompt.md'),
    join(runPaths(home, earlier.run).session(1), 'prompt.md'),
    join(other.root, 'unseen.js'),
    join(other.tmp, 'unseen.js'),
    join(folder, '.goalpost/report.json'),
    join(user, '.ssh/id_test'),
    join(user, '.git-credentials'),
  ];
  for (const path of hidden) writeFiles('/', { [path]: 'Quartz' });
  writeFiles(user, { 'open.txt': 'readable' });

  for (const use of ['checker', 'worker'] as const) {
    await using checkout = await workspace.lease(use, baseline, { signal });
    const output = await outputOf(checkout, `cat ${hidden.join(' ')} ~/open.txt; echo $GH_TOKEN $SSH_AUTH_SOCK`);
    expect(output).toContain('readable');
    expect(output).not.toContain('Quartz');
    const denied = checkout.confinement?.denyRead ?? [];
    expect(hidden.filter((path) => !denied.some((folder) => path.startsWith(folder)))).toEqual([]);
  }
});

test('package installs, loopback servers and Unix sockets work, and a time limit ends everything', async () => {
  const folder = createProject({
    ...FILES,
    'package.json': '{ "dependencies": { "dep": "file:dep.tgz" } }',
    'package/package.json': '{ "name": "dep", "version": "1.0.0" }',
    'package/index.js': 'module.exports = "installed";',
    'serve.js': `
      const http = require('node:http');
      const listen = (at, then) => http.createServer((_, response) => response.end(require('dep'))).listen(at, then);
      listen(process.env.TMPDIR + '/s', () => listen({ port: process.env.PORT, host: '127.0.0.1' }, async () => {
        console.log(await (await fetch('http://127.0.0.1:' + process.env.PORT)).text());
        process.exit();
      }));`,
  });
  const setup = 'tar czf dep.tgz package && npm install --offline --no-audit';
  const { workspace, baseline } = await startRun(folder, { sandboxed: true, setup });
  await using checker = await workspace.lease('checker', baseline, { signal });

  expect(checker.setupFailure).toBeUndefined();
  expect(await outputOf(checker, 'node serve.js')).toBe('installed');
  const loop = "setsid env -i sh -c 'while :; do echo >> beats; sleep 0.01; done' & sleep 600";
  expect(await checker.run(loop, { signal, timeoutSeconds: 2 })).toMatchObject({ timedOut: true });
  const beats = read(checker.root, 'beats');
  await outputOf(checker, 'sleep 0.2');
  expect(read(checker.root, 'beats')).toBe(beats);
});
