import { readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readConfig, saveConfig } from '../../../src/main/store/config.ts';
import { homePaths } from '../../../src/main/store/paths.ts';
import { readText } from '../../../src/main/text/read-text.ts';
import { tempFolder } from '../agents/support.ts';

function homeWith(text?: string | Buffer) {
  const home = tempFolder();
  if (text !== undefined) writeFileSync(homePaths(home).config, text);
  return home;
}

test.each([undefined, '', '# Nothing yet\n', '\uFEFFroles:\r\nagents:\r\n'])(
  'the config %j gives the defaults',
  (text) => {
    expect(readConfig(homeWith(text))).toEqual({ agents: {}, roles: {}, parallel: 3, limits: {}, sandbox: true });
  },
);

test.each([
  ['roles:\n  worker: { agent: cluade }', /config.yaml:2: no agent is called "cluade". Did you mean "claude"/],
  [
    'roles:\n  worker:\n    fallback: { agent: other }',
    /:3: no agent is called "other". The agents are: claude, codex/,
  ],
  ['roles:\n  workr: { agent: codex }', /:2: unknown key "workr" in roles. Did you mean "worker"/],
  ['agents:\n  mine: { path: /bin/sh }', /:2: agent "mine" needs a command/],
  ['agents:\n  mine: { acp: robo --acp }', /:2: .* Put it in \[ \], with commas between the entries/],
])('the config %j is refused', (text, message) => {
  expect(() => readConfig(homeWith(text))).toThrow(message);
});

test('saving keeps comments and writes only what changed', () => {
  const home = homeWith(
    '# Mine\nroles:\n  # Cheap\n  worker: { agent: codex, model: small } # for now\nparallel: 2 # two cores\n',
  );
  const config = readConfig(home);

  saveConfig(home, { ...config, parallel: 4, roles: { worker: { agent: 'claude' } }, editor: 'vim' });

  expect(readText(homePaths(home).config)).toBe(
    '# Mine\nroles:\n  # Cheap\n  worker: { agent: claude } # for now\nparallel: 4 # two cores\neditor: vim\n',
  );
});

test.each([undefined, '# Only a comment\n', 'roles:\n'])('saving onto %j reads back the same', (text) => {
  const home = homeWith(text);
  const config = { ...readConfig(home), roles: { judge: { agent: 'codex', mcp: ['docs'] } }, limits: { usd: 5 } };

  saveConfig(home, config);

  expect(readConfig(home)).toEqual(config);
  expect(readText(homePaths(home).config)).toContain(text ?? '');
});

test.each(['\r\n', '\r'])('a config whose lines end in %j is read and saved like any other', (end) => {
  const home = homeWith(['\uFEFF# José', 'notify: |', '  cat', '  true', 'parallel: 2 # cores', ''].join(end));

  saveConfig(home, { ...readConfig(home), parallel: 4 });

  expect(readText(homePaths(home).config)).toBe('# José\nnotify: |\n  cat\n  true\nparallel: 4 # cores\n');
});

test.each([Buffer.from('editor: /opt/café/ed\n', 'latin1'), Buffer.from('\uFEFFparallel: 2\n', 'utf16le')])(
  'a config in another encoding is refused, and never saved over (%#)',
  (bytes) => {
    const home = homeWith(bytes);

    expect(() => readConfig(home)).toThrow('config.yaml is not UTF-8 text');
    expect(() => saveConfig(home, readConfig(homeWith()))).toThrow('config.yaml is not UTF-8 text');
    expect(readFileSync(homePaths(home).config)).toEqual(bytes);
  },
);

test('a config that would be refused is not saved', () => {
  const home = homeWith('parallel: 2\n');

  expect(() => saveConfig(home, { ...readConfig(home), roles: { worker: { agent: 'nobody' } } })).toThrow('nobody');
  expect(readText(homePaths(home).config)).toBe('parallel: 2\n');
});

test.skipIf(process.platform === 'win32')('a private config in the dotfiles stays private, and stays there', () => {
  const [home, target] = [homeWith(), join(homeWith(), 'goalpost.yaml')];
  writeFileSync(target, 'parallel: 2\n', { mode: 0o600 });
  const { mode } = statSync(target);
  symlinkSync(target, homePaths(home).config);

  saveConfig(home, { ...readConfig(home), parallel: 4 });

  expect([readText(target), statSync(target).mode]).toEqual(['parallel: 4\n', mode]);
});
