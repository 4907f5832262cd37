// The last step of action.yml: turns its inputs and the workflow's event into `goalpost audit`.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const { AUDIT_FOLDER, AUDIT_BASE, AUDIT_GATES, AUDIT_SETUP, AUDIT_LABEL, GITHUB_EVENT_PATH } = process.env;
const event = JSON.parse(readFileSync(GITHUB_EVENT_PATH, 'utf8'));

// Only the act of labelling counts. A label that is merely there would also accept whatever is pushed after it.
const isAccepted = event.action === 'labeled' && event.label.name === AUDIT_LABEL && event.sender.type === 'User';
const branch = event.pull_request?.base.ref ?? event.repository?.default_branch;
const base = AUDIT_BASE || (branch && `origin/${branch}`);
const gates = AUDIT_GATES.split(/\r?\n/).filter((line) => line.trim());

const flags = [
  '--format=github',
  base && `--base=${base}`,
  AUDIT_SETUP && `--setup=${AUDIT_SETUP}`,
  ...gates.map((gate) => `--gate=${gate}`),
  isAccepted && '--accept',
].filter(Boolean);
const { status } = spawnSync(process.execPath, [process.argv[2], 'audit', ...flags, '--', AUDIT_FOLDER], {
  stdio: 'inherit',
});
if (status === 1) console.log(`To accept changes to old tests, add the label "${AUDIT_LABEL}" after the last push.`);
process.exit(status ?? 2);
