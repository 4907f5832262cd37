import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { type Bench, writeFiles } from '../../../support/bench.ts';

type Standing = 'subscription' | 'api-key' | 'signed-out' | 'outdated';

const CLAUDE_STATUS = {
  subscription: { loggedIn: true, authMethod: 'claude.ai', subscriptionType: 'max' },
  'api-key': { loggedIn: true, authMethod: 'api_key' },
  'signed-out': { loggedIn: false, authMethod: 'none' },
  outdated: { loggedIn: true, authMethod: 'claude.ai' },
};
const CODEX_STATUS = {
  subscription: 'echo "Logged in using ChatGPT" >&2',
  'api-key': 'echo "Logged in using an API key" >&2',
  'signed-out': 'echo "Not logged in" >&2; exit 1',
  outdated: 'echo "Logged in using ChatGPT" >&2',
};
const models = ['large', 'small-sol'].map((slug, priority) => ({ slug, priority, visibility: 'list' }));

const ANSWERS = {
  claude: (standing: Standing) => `*"auth status") echo '${JSON.stringify(CLAUDE_STATUS[standing])}';;`,
  codex: (standing: Standing) => `"login status") ${CODEX_STATUS[standing]};;
"debug models"*) echo '${JSON.stringify({ models })}';;
*"mcp list"*) echo '[]';;`,
};

/** Puts a script in an agent's place. It answers what Goalpost asks before a session, and holds no session. */
export function installStandIn({ root }: Bench, agent: keyof typeof ANSWERS, standing: Standing, first = ''): void {
  const complaint = standing === 'outdated' ? 'error: unknown option' : 'No prompt provided';
  const script = `#!/bin/sh
${first}
case "$*" in
--version) echo 1.2.3;;
${ANSWERS[agent](standing)}
*) echo "${complaint}" >&2; exit 1;;
esac
`;
  writeFiles(root, { [`bin/${agent}`]: script });
  chmodSync(join(root, 'bin', agent), 0o755);
}
