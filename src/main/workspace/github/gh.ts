import { execa } from 'execa';
import { Refusal } from '../../../shared/refusal.ts';
import { childEnvironment } from '../process/environment.ts';
import { programOnPath } from '../process/programs.ts';

const TIMEOUT_MS = 2 * 60_000;
const NOT_SIGNED_IN = 4;
const QUIET = {
  GH_PROMPT_DISABLED: '1',
  GH_NO_UPDATE_NOTIFIER: '1',
  NO_COLOR: '1',
  CLICOLOR_FORCE: '',
  GH_FORCE_TTY: '',
};

/** Whose words a run may act on. Anybody at all can comment in a public repository. */
export const isTrusted = ({ authorAssociation }: { authorAssociation: string }): boolean =>
  ['OWNER', 'MEMBER', 'COLLABORATOR'].includes(authorAssociation);

/** Runs the user's own `gh` in their repository, outside the sandbox, and gives what it prints. */
export async function gh(folder: string, args: string[], input = ''): Promise<string> {
  const { failed, code, exitCode, timedOut, stdout, stderr } = await execa(programOnPath('gh'), args, {
    ...{ cwd: folder, input, timeout: TIMEOUT_MS, reject: false },
    ...{ env: { ...childEnvironment(), ...QUIET }, extendEnv: false },
  });
  if (!failed) return stdout;
  if (code === 'ENOENT') {
    throw new Refusal(
      "GitHub's command line, gh, is not installed.",
      'Install it from https://cli.github.com. Without it, push the branch and paste the text of `goalpost report --format pr`.',
    );
  }
  if (exitCode === NOT_SIGNED_IN) throw new Refusal('gh is not signed in.', 'Sign in: gh auth login');
  const name = `gh ${args.slice(0, args[0] === 'api' ? 1 : 2).join(' ')}`;
  throw new Refusal(`\`${name}\` ${timedOut ? 'did not end within two minutes' : 'failed'}.`, stderr.trim());
}

/** Refuses unless `gh` is there, signed in, and knows the repository. */
export const requireGh = (folder: string): Promise<string> => gh(folder, ['repo', 'view', '--json', 'id']);
