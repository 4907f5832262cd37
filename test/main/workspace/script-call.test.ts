import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { scriptCall, shellPath } from '../../../src/main/workspace/process/shell.ts';

const WORDS = ['{"type":"object"}', "it's", '', 'C:\\Users\\é b\\\\x', '*', '$HOME', 'two\nlines'];
const SCRIPT = 'printf "%s|" "$0" "$GOALPOST_SCRIPT" "$@"; exit 0';

test.each([...new Set([process.platform, 'win32' as const])])(
  'a script gets its words unchanged, as on %s',
  (platform) => {
    const { args, env } = scriptCall(SCRIPT, WORDS, platform);
    const printed = execFileSync(shellPath(), args, { env: { ...process.env, ...env }, encoding: 'utf8' });
    expect(printed).toBe(['goalpost', '', ...WORDS, ''].join('|'));
  },
);

test("on Windows the command line holds nothing of the script or its words, for git's shell to misread", () => {
  expect(scriptCall(SCRIPT, WORDS, 'win32').args).toEqual(scriptCall('other', ['word'], 'win32').args);
});
