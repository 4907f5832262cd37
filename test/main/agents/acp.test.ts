import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { classifyFailure, statedWait } from '../../../src/main/agents/adapters/acp/failure.ts';
import { disableAgentFiles } from '../../../src/main/agents/adapters/acp/set-aside.ts';
import { keepRenewedLogin, userSettings } from '../../../src/main/agents/adapters/acp/user-settings.ts';
import { readText } from '../../../src/main/text/read-text.ts';
import { copilot } from '../../../src/shared/agents/copilot/index.ts';
import { gemini } from '../../../src/shared/agents/gemini/index.ts';
import { opencode } from '../../../src/shared/agents/opencode/index.ts';
import { isWindows } from '../../support/shell.ts';
import { tempFolder, writeFiles } from './support.ts';

const session = { billing: 'subscription' as const, minutes: 1, mayWrite: true, folder: '/own', otherFolders: [] };
const AUTH = '.local/share/opencode/auth.json';
const oauth = (token: string, expires: number) => ({ type: 'oauth', access: token, refresh: token, expires });

function homeWith(files: Record<string, string>): string {
  const home = tempFolder();
  writeFiles(home, files);
  return home;
}

test.each([
  ['Error: 401 invalid x-api-key', 'signed-out'],
  ['Your credit balance is too low to access the API.', 'needs-person'],
  ['Error: 404 {"type":"not_found_error","message":"model: unheard-of"}', 'needs-person'],
  ['You have exhausted your daily quota on this model.', 'usage-limit'],
  ['Quota exceeded for requests per minute', 'rate-limit'],
  ['You exceeded your current quota. Please retry in 3.2s.', 'rate-limit'],
  ["Error: 429 You've hit a rate limit. Please try again in 2 hours.", 'usage-limit'],
  ['Error: 529 Overloaded', 'unreachable'],
  ['prompt is too long: 1200000 tokens > 1000000 maximum', 'unanswered'],
  ['Something that nobody has seen', undefined],
])('%s is read as %s', (message, end) => {
  expect(classifyFailure(message)).toBe(end);
});

test('a rate limit that an agent has long waited on is a usage limit, unless it is by the minute', () => {
  const ends = ['Over your rate limit.', 'Over your rate limit of 50 per minute.'].map((message) =>
    classifyFailure(message, { isLasting: true }),
  );
  expect(ends).toEqual(['usage-limit', 'rate-limit']);
});

test.each([
  ['Please retry in 3.5s.', 3500],
  ['Please retry in 250ms.', 250],
  ['Your quota will reset after 1h2m3s.', 3_723_000],
  ['Try again in 1 day and 2 Minutes.', 86_520_000],
  ['It resets in 1 month.', undefined],
  ['Retried 5 times (total retry wait time: 49.77 seconds)', undefined],
])('"%s" states a wait of %s ms', (message, ms) => {
  expect(statedWait(message)).toBe(ms);
});

test("OpenCode gets the login, host and variables of its model's provider, and nothing else of the user's", () => {
  const HOME = homeWith({
    [AUTH]: JSON.stringify({ openai: oauth('for-openai', 1), groq: { type: 'api', key: 'for-groq' } }),
    '.config/opencode/opencode.jsonc': `\uFEFF{ // Mine\r\n "model": "openai/large", "mcp": { "mail": {} },
      "provider": { "local": { "options": { "baseURL": "http://localhost:11434/v1", "apiKey": "{env:LOCAL_KEY}" } }, } }`,
  });
  const user = userSettings({ HOME, ANTHROPIC_API_KEY: 'other' });

  const usual = opencode.acp.start(user, session);
  const local = opencode.acp.start(user, { ...session, model: 'local/small' });

  expect(opencode.acp.findLogin(user)).toMatchObject({ billing: 'subscription', account: 'your account with openai' });
  expect(JSON.stringify(usual).match(/for-groq|mail|11434|ANTHROPIC/)).toBeNull();
  expect(usual).toMatchObject({ secrets: ['for-openai', 'for-openai'], access: { env: [] } });
  expect(usual.homeFiles).toEqual({ [AUTH]: { openai: oauth('for-openai', 1) } });
  expect(local.access).toMatchObject({ hosts: ['localhost:11434'], env: ['LOCAL_KEY'] });
});

test("OpenCode keeps the model last picked in it, and finds any provider's host", () => {
  const provider = {
    openrouter: { options: { headers: { 'HTTP-Referer': 'https://mine.test' } } },
    gateway: { options: { baseURL: '{env:GATEWAY}/v1' } },
  };
  const recent = ['gone', 'openrouter'].map((providerID) => ({ providerID, modelID: 'picked' }));
  const rare = { api: 'https://rare.test/v1', env: ['RARE_API_KEY', 'GITHUB_TOKEN'] };
  const HOME = homeWith({
    '.config/opencode/opencode.json': JSON.stringify({ provider }),
    '.local/state/opencode/model.json': JSON.stringify({ recent }),
    '.cache/opencode/models.json': JSON.stringify({ rare }),
  });
  const start = (model?: string) =>
    opencode.acp.start(userSettings({ HOME, GATEWAY: 'https://gateway.test' }), { ...session, model });

  expect(start().env.OPENCODE_CONFIG_CONTENT).toContain('"model":"openrouter/picked"');
  expect(start().access.hosts).toEqual(['openrouter.ai']);
  expect(start('gateway/any').access.hosts).toEqual(['gateway.test']);
  expect(start('rare/any').access).toMatchObject({ hosts: ['rare.test'], env: ['RARE_API_KEY'] });
});

test("Gemini's own .env counts, and so do Copilot's stored model and its company's host", () => {
  const HOME = homeWith({
    '.gemini/.env': '\uFEFFGEMINI_API_KEY="from-the-file"\r\n# Mine\r\nexport OTHER=1\r\n',
    '.copilot/settings.json': '{ "model": "stored" }',
  });
  const user = userSettings({ HOME, GH_HOST: 'acme.ghe.com' });
  const { env, secrets } = gemini.acp.start(user, { ...session, billing: 'api-key' });

  expect(gemini.acp.findLogin(user, false)).toMatchObject({ signedIn: true, billing: 'api-key' });
  expect([env.GEMINI_API_KEY, env.OTHER, secrets]).toEqual(['from-the-file', undefined, ['from-the-file']]);
  expect(copilot.acp.start(user, session)).toMatchObject({
    args: expect.arrayContaining(['--model=stored']),
    access: { hosts: ['acme.ghe.com', '*.acme.ghe.com'] },
  });
});

test('of a login that OpenCode renewed in the sandbox, only newer tokens are kept', () => {
  const HOME = homeWith({ [AUTH]: JSON.stringify({ a: oauth('old', 1), b: oauth('kept', 5) }) });
  const written = { a: { ...oauth('new', 2), type: 'wellknown' }, b: oauth('stale', 4), c: oauth('planted', 9) };

  keepRenewedLogin(opencode.acp, { HOME }, homeWith({ [AUTH]: JSON.stringify(written) }));

  expect(JSON.parse(readText(join(HOME, AUTH)))).toEqual({ a: oauth('new', 2), b: oauth('kept', 5) });
});

test("Gemini's login wins over a key unless the key is asked for, and Copilot never gets a token that can push", () => {
  const HOME = homeWith({ '.gemini/oauth_creds.json': '{ "refresh_token": "stored" }' });
  const user = userSettings({ HOME, GEMINI_API_KEY: 'key', GH_TOKEN: 'push' });

  expect([false, true].map((key) => gemini.acp.findLogin(user, key).billing)).toEqual(['subscription', 'api-key']);
  expect(JSON.stringify(gemini.acp.start(user, session))).not.toContain('GEMINI_API_KEY');
  expect(copilot.acp.findLogin(user).signedIn).toBe(false);
  expect(copilot.acp.start(user, session).access.env).not.toContain('GH_TOKEN');
});

test.skipIf(isWindows)('what a reader would obey is renamed at any depth, and never through a link', () => {
  const outside = homeWith({ 'hooks/own.json': '', 'AGENTS.md': '' });
  const root = homeWith({ 'AGENTS.md': '', 'web/AGENTS.md': '', '.ci/deep/AGENTS.md': '' });
  symlinkSync(outside, join(root, '.github'));

  const note = disableAgentFiles(['.github/hooks', 'AGENTS.md'], { root, cwd: join(root, 'web') });

  expect(note).toMatch(/: \.github, AGENTS\.md, web\/AGENTS\.md.+\.ci\/deep\/AGENTS\.md\.$/);
  expect(readdirSync(root).sort()).toEqual(['.ci', '.github.inactive', 'AGENTS.md.inactive', 'web']);
  expect(readdirSync(outside)).toEqual(['AGENTS.md', 'hooks']);
});
