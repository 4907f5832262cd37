import { existsSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import which from 'which';
import { runSession } from '../../../../src/main/agents/session.ts';
import { NATIVE_AGENTS } from '../../../../src/shared/agents/registry.ts';
import { transcriptText } from '../../../main/agents/support.ts';
import { leaseChecker } from '../../../main/workspace/sandbox/support.ts';
import { outputOf } from '../../../main/workspace/support.ts';
import { createFolder } from '../../../support/folder.ts';
import { startInternet } from '../../../support/servers.ts';
import { createMachine } from '../support/machine.ts';
import { inTurn } from '../support/model-server.ts';
import { createProject, prepareSession } from '../support/session.ts';
import { PROJECTS } from './projects.ts';
import { buildRegistry, serveRegistry } from './registry.ts';

const RUNNERS = join(import.meta.dirname, '../../../runners/node_modules');
const TOOLS = { npm: realpathSync(which.sync('npm')), cargo: which.sync('cargo') };
const RUSTUP = process.env.RUSTUP_HOME ?? join(homedir(), '.rustup');

let registry: string;
beforeAll(() => {
  const folder = createFolder();
  registry = folder.path;
  buildRegistry(registry);
  return () => folder[Symbol.dispose]();
});

const CASES = Object.entries(PROJECTS).flatMap(([name, project]) =>
  (['a check', ...NATIVE_AGENTS] as const).map((runner) => ({ name, runner, ...project })),
);

// Each begins with empty caches, so that it must reach the registry itself.
test.each(CASES)(
  '$name installs, builds and tests for $runner',
  async ({ runner, files, home, programs, command, passed }) => {
    const machine = await createMachine({
      agents: runner === 'a check' ? [] : [runner],
      script: inTurn({ shell: command }, { answer: { status: 'done', summary: 'Tested.' } }),
      files: home,
    });
    const bin = join(machine.userHome, '.local/bin');
    mkdirSync(bin, { recursive: true });
    symlinkSync(TOOLS.npm, join(bin, 'npm'));
    for (const [name, path] of Object.entries(programs ?? {})) symlinkSync(join(RUNNERS, path), join(bin, name));
    if (existsSync(RUSTUP)) vi.stubEnv('RUSTUP_HOME', RUSTUP);
    vi.stubEnv('PATH', [bin, process.env.PATH, dirname(TOOLS.cargo)].join(':'));
    const internet = await startInternet(serveRegistry(registry));
    const folder = createProject(machine, files);

    async function work() {
      const request = await prepareSession(machine, 'worker', folder);
      await runSession(request);
      return transcriptText(request.dir);
    }
    const output = runner === 'a check' ? await outputOf(await leaseChecker(folder), command) : await work();

    expect(output).toMatch(passed);
    expect(internet.hosts()).toContain('registry.test');
  },
);
