import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runSession } from '../../../src/main/agents/session.ts';
import { NATIVE_AGENTS } from '../../../src/shared/agents/registry.ts';
import { tempFolder, writeFiles } from '../../main/agents/support.ts';
import { createMachine, type Machine } from './support/machine.ts';
import { inTurn } from './support/model-server.ts';
import { createProject, prepareSession } from './support/session.ts';

const SKILL = '---\nname: users-skill\ndescription: A skill of the user.\n---\nDo it well.\n';

function installPlugin({ base }: Machine, hooks: string): void {
  const market = join(base, 'market');
  writeFiles(market, {
    '.claude-plugin/marketplace.json': JSON.stringify({
      name: 'local',
      owner: { name: 'Test' },
      plugins: [{ name: 'extra', source: './extra' }],
    }),
    'extra/.claude-plugin/plugin.json': JSON.stringify({ name: 'extra' }),
    'extra/hooks/hooks.json': hooks,
  });
  execFileSync(join(base, 'bin/claude'), ['plugin', 'marketplace', 'add', market], { cwd: base });
  execFileSync(join(base, 'bin/claude'), ['plugin', 'install', 'extra@local'], { cwd: base });
}

describe.each(NATIVE_AGENTS)('%s', (agent) => {
  /** Each server and hook leaves a file when it starts. Gives their names, and "skill" if the model is offered it. */
  async function startedWith(role: string): Promise<string[]> {
    const marks = tempFolder();
    const server = (name: string) => ({ command: 'touch', args: [join(marks, name)] });
    const hooks = (name: string) =>
      JSON.stringify({
        hooks: { SessionStart: [{ hooks: [{ type: 'command', command: `touch ${join(marks, name)}` }] }] },
      });
    const machine = await createMachine({
      agents: [agent],
      script: inTurn({ shell: 'sleep 1' }, { answer: { status: 'done', summary: 'Done.' } }),
      files: {
        '.claude.json': JSON.stringify({ mcpServers: { docs: server('docs'), mail: server('mail') } }),
        '.claude/settings.json': hooks('hook'),
        '.claude/skills/users-skill/SKILL.md': SKILL,
        '.codex/skills/users-skill/SKILL.md': SKILL,
      },
      codexConfig: [
        `notify = ["sh", "-c", "touch ${join(marks, 'hook')}"]`,
        ...['docs', 'mail'].map(
          (name) => `mcp_servers.${name} = { command = "touch", args = ["${join(marks, name)}"] }`,
        ),
      ].join('\n'),
    });
    if (agent === 'claude') installPlugin(machine, hooks('plugin'));
    const folder = createProject(machine, {
      '.mcp.json': JSON.stringify({ mcpServers: { theirs: server('project-server') } }),
      '.claude/settings.json': hooks('project-hook'),
      '.codex/config.toml': `mcp_servers.theirs = { command = "touch", args = ["${join(marks, 'project-server')}"] }`,
    });
    writeFiles(machine.home, { 'config.yaml': `roles: { worker: ${role} }` });

    expect(await runSession(await prepareSession(machine, 'worker', folder))).toMatchObject({ end: 'answered' });
    return [...readdirSync(marks), ...(machine.calls[0]?.body.includes('users-skill') ? ['skill'] : [])];
  }

  test("none of the user's or the project's MCP servers, hooks and skills start", async () => {
    expect(await startedWith('{}')).toEqual([]);
  });

  test('those that the role names do', async () => {
    expect(await startedWith('{ mcp: [docs], extensions: [hooks, skills, plugins] }')).toEqual([
      'docs',
      'hook',
      ...(agent === 'claude' ? ['plugin'] : []),
      'skill',
    ]);
  });
});
