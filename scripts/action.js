// The last step of action.yml: turns its inputs and the workflow's event into `goalpost audit`.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

// A value written after `|` or `>` ends in a line break.
const input = (name) => process.env[`AUDIT_${name}`].trim();
const [folder, setup] = [input('FOLDER') || '.', input('SETUP')];
const { GITHUB_EVENT_PATH, GITHUB_WORKFLOW_REF = '' } = process.env;
const event = JSON.parse(readFileSync(GITHUB_EVENT_PATH, 'utf8'));

/** Branches go by their whole names, since a tag of the same short name would win. */
function baseOf({ pull_request, merge_group, repository, ref, before }) {
  if (merge_group) return merge_group.base_sha;
  const branch = pull_request?.base.ref ?? repository?.default_branch;
  const isPushToBase = !pull_request && ref === `refs/heads/${branch}` && /[^0]/.test(before ?? '');
  return isPushToBase ? before : branch && `refs/remotes/origin/${branch}`;
}

/** GitHub takes the workflow from the pull request, which could then choose the audit's base, gates and label. */
function findChangedWorkflow() {
  const file = /\.github\/workflows\/.+?\.ya?ml(?=@)/.exec(GITHUB_WORKFLOW_REF)?.[0];
  if (!file || !event.pull_request) return undefined;
  const { status } = spawnSync('git', ['diff', '--quiet', `${baseOf(event)}...HEAD`, '--', `:(top,literal)${file}`], {
    cwd: folder,
  });
  return status === 0 ? undefined : file;
}

const changedWorkflow = findChangedWorkflow();
const label = changedWorkflow ? 'workflow-accepted' : input('LABEL');
// GitHub lets no two labels differ by case alone.
const isLabel = event.label?.name.toLowerCase() === label.toLowerCase();
// Only the act of labelling counts. A label that is merely there would also accept whatever is pushed after it.
const isAccepted = event.action === 'labeled' && isLabel && event.sender.type === 'User';
const base = input('BASE') || baseOf(event);
const gates = input('GATES')
  .split(/\r?\n/)
  .filter((line) => line.trim());

const flags = [
  '--format=github',
  base && `--base=${base}`,
  setup && `--setup=${setup}`,
  ...gates.map((gate) => `--gate=${gate}`),
  isAccepted && '--accept',
].filter(Boolean);
const audited = spawnSync(process.execPath, [process.argv[2], 'audit', ...flags, '--', folder], {
  stdio: 'inherit',
});
const status = audited.status ?? 2;

const howToAccept = `add the label "${label}" after the last push.`;
if (changedWorkflow && !isAccepted && status < 2) {
  console.log(`::error::This pull request changes the workflow that audits it. To accept that, ${howToAccept}`);
  process.exit(1);
}
if (status === 1 && !isAccepted) console.log(`To accept changes to old tests, ${howToAccept}`);
process.exit(status);
