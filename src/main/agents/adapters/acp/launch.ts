import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { mergeAccess } from '../../../../shared/access.ts';
import type { AcpStart } from '../../../../shared/agents/definition.ts';
import { definitionOf } from '../../../../shared/agents/registry.ts';
import { programPath } from '../../../store/paths.ts';
import { clearPlace, statOf } from '../../../workspace/files.ts';
import { type Environment, withoutAgentKeys } from '../../../workspace/process/environment.ts';
import { isSecretVariable } from '../../../workspace/sandbox/toolchains/credentials.ts';
import { partsOfProgram } from '../../../workspace/sandbox/toolchains/folders.ts';
import type { ProgramAccess } from '../../../workspace/sandbox/types.ts';
import { lenientSchema } from '../../answer/schema.ts';
import { describeSandbox } from '../../own-sandbox.ts';
import { joinPrompt, renderSection } from '../../prompt.ts';
import type { SessionFiles } from '../../session-files.ts';
import type { AgentLaunch, LaunchRequest } from '../types.ts';
import type { AcpJob } from './driver/protocol.ts';
import { disableAgentFiles } from './set-aside.ts';
import { keepRenewedLogin, userSettings } from './user-settings.ts';

const ownFolder = ({ checkout }: LaunchRequest, env: Environment) => join(env.TMPDIR ?? checkout.tmp, 'agent');

function writeJsonFiles(root: string, files: Record<string, object> = {}): void {
  mkdirSync(root, { recursive: true });
  // A link may stand in the way, which leads to the user's own files.
  for (const [path, value] of Object.entries(files))
    writeFileSync(clearPlace(root, path), JSON.stringify(value), { mode: 0o600 });
}

function startOf(request: LaunchRequest, files: SessionFiles, env: Environment): AcpStart {
  const { role, casting, checkout, notes } = request;
  const otherFolders = [files.attachments, dirname(notes), ...(checkout.root === checkout.cwd ? [] : [checkout.root])];
  const session = { ...casting, mayWrite: role === 'worker', folder: ownFolder(request, env), otherFolders };
  const start = definitionOf(casting.kind)?.acp?.start(userSettings(env), session);
  return { args: [], env: {}, ...start, access: mergeAccess(start?.access, casting.access) };
}

/** The whole agent runs in the sandbox, so its model's host and key must get in. */
export function acpAccess(request: LaunchRequest, files: SessionFiles, env: Environment): ProgramAccess {
  const scripts = request.casting.command.slice(1).filter((word) => isAbsolute(word) && statOf(word)?.isFile());
  const { access, programs = [] } = startOf(request, files, env);
  return {
    ...access,
    readable: [scripts.flatMap(partsOfProgram), programs].flat(),
    readOnly: request.role !== 'worker',
  };
}

export async function launchAcp(
  request: LaunchRequest,
  files: SessionFiles,
  inherited: Environment,
): Promise<AgentLaunch> {
  const { role, casting, checkout, prompt, instructions, images, sandbox } = request;
  const profile = definitionOf(casting.kind)?.acp;
  const start = startOf(request, files, inherited);
  const granted = Object.entries(inherited).filter(([name]) => start.access.env?.includes(name));
  const keys = granted.filter(([name, value]) => isSecretVariable(name, value)).map(([, value]) => value);
  const job: AcpJob = {
    role,
    schema: lenientSchema(role, request.answerShape),
    images,
    model: profile ? undefined : casting.model,
    givenModel: casting.model ?? start.model,
    effort: casting.effort,
    secrets: [...keys, ...(start.secrets ?? [])],
    retryNotice: profile?.retryNotice?.source,
    isProbe: request.isProbe,
  };
  const folder = ownFolder(request, inherited);
  writeJsonFiles(folder, { ...start.files, 'job.json': job });
  const sandboxHome = sandbox?.env.HOME;
  if (sandboxHome) writeJsonFiles(sandboxHome, start.homeFiles);

  const driver = [process.execPath, programPath('acp-driver'), join(folder, 'job.json')];
  const unconfined = profile ? { ...withoutAgentKeys(inherited), ...Object.fromEntries(granted) } : inherited;
  const note =
    role === 'worker'
      ? sandbox && describeSandbox()
      : renderSection({ title: 'Your checkout', text: disableAgentFiles(profile?.obeys ?? [], checkout) });
  return {
    wrapper: (await sandbox?.confine(driver, checkout.cwd)) ?? driver,
    args: start.args,
    env: {
      ...(sandbox?.env ?? unconfined),
      ...(sandbox && start.programs && { PATH: `${sandbox.env.PATH}:${start.programs}` }),
      ...start.env,
      ...(process.versions.electron && { ELECTRON_RUN_AS_NODE: '1' }),
    },
    prompt: joinPrompt(prompt, instructions, note ?? ''),
    finish: () => profile && sandboxHome && keepRenewedLogin(profile, inherited, sandboxHome),
  };
}
