import { writeFileSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { isInside } from '../../../workspace/files.ts';
import { type Environment, without } from '../../../workspace/process/environment.ts';
import { realPaths } from '../../../workspace/sandbox/confinement.ts';
import { outsideHelp } from '../../../workspace/sandbox/wrapper.ts';
import { strictSchema } from '../../answer-schema.ts';
import { joinPrompt } from '../../prompt.ts';
import type { SessionFiles } from '../../session-files.ts';
import type { Briefing, Launch } from '../types.ts';
import { CODEX_KEY, listMcpServers } from './inspect.ts';

type Toml = string | number | boolean | Toml[] | { [key: string]: Toml };

/** JSON's strings are TOML's too, so no name or path can break out of its value. */
function inline(value: Toml): string {
  if (typeof value !== 'object') return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(inline)}]`;
  return `{${Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)}=${inline(inner)}`)}}`;
}

const configArgs = (config: Record<string, Toml | undefined>): string[] =>
  Object.entries(config).flatMap(([key, value]) => (value === undefined ? [] : ['-c', `${key}=${inline(value)}`]));

export async function launchCodex(briefing: Briefing, files: SessionFiles, inherited: Environment): Promise<Launch> {
  const { role, casting, checkout, prompt, instructions, images } = briefing;
  const env = casting.billing === 'subscription' ? without(inherited, new RegExp(`^${CODEX_KEY}$`)) : inherited;
  const uses = new Set(casting.extensions);
  const servers = await listMcpServers(casting.command, env, checkout.cwd);
  const off = [
    'unbounded_connection_retries',
    ...(uses.has('hooks') ? [] : ['hooks']),
    ...(uses.has('plugins') ? [] : ['plugins', 'apps']),
  ];
  writeFileSync(files.schema, strictSchema(role));

  const args = [
    ...['exec', '--json', '--ephemeral', '--ignore-rules', '--skip-git-repo-check', '--output-schema', files.schema],
    ...off.flatMap((feature) => ['--disable', feature]),
    ...configArgs({
      approval_policy: 'never',
      'agents.enabled': false,
      web_search: 'disabled',
      'shell_environment_policy.ignore_default_excludes': false,
      // The prompt has the project's instructions, ignored ones too and as the user wrote them.
      project_doc_max_bytes: 0,
      notify: uses.has('hooks') ? undefined : [],
      'skills.include_instructions': uses.has('skills') ? undefined : false,
      mcp_servers: Object.fromEntries(servers.map((name) => [name, serverConfig(casting.mcp.includes(name))])),
      model_reasoning_effort: casting.effort,
    }),
    ...sandboxArgs(briefing, files),
    ...(casting.model ? [`--model=${casting.model}`] : []),
    ...images.map((image) => `--image=${image}`),
    '-',
  ];
  return { args, env, prompt: joinPrompt(prompt, instructions) };
}

const serverConfig = (named: boolean): Toml =>
  named ? { enabled: true, default_tools_approval_mode: 'approve' } : { enabled: false };

/** A permission profile, since `--sandbox` cannot deny reading, and silently cancels a profile. */
function sandboxArgs({ role, casting, checkout, notes }: Briefing, files: SessionFiles): string[] {
  const { confinement, root, tmp } = checkout;
  if (casting.unconfined || (role === 'worker' && !confinement)) return ['--sandbox', 'danger-full-access'];
  const rules = (paths: string[], access: string) => Object.fromEntries(paths.map((path) => [path, access]));
  const denied = confinement ? [...confinement.denyRead, ...openSockets(checkout.env)] : [];
  const outermost = denied.filter((path) => !denied.some((other) => other !== path && isInside(other, path)));
  // Inside a denied folder Codex honours only `write`.
  const readable = { ...rules(outermost, 'deny'), [files.attachments]: 'write' };
  const profile: Toml =
    role === 'worker' && confinement
      ? {
          extends: ':workspace',
          filesystem: {
            ...readable,
            ...rules([root, tmp, dirname(notes), ...confinement.writable], 'write'),
            ...rules([confinement.gitDir, `${root}/.git`, ':slash_tmp'], 'read'),
          },
          network: { enabled: true },
        }
      : { extends: ':read-only', filesystem: readable };
  return configArgs({ default_permissions: 'goalpost', 'permissions.goalpost': profile });
}

/** An open network includes Unix sockets. A folder of them that also holds programs, as with fnm, must stay. */
const openSockets = ({ PATH = '' }: Environment): string[] =>
  realPaths(outsideHelp()).filter((place) => !PATH.split(delimiter).some((folder) => isInside(place, folder)));
