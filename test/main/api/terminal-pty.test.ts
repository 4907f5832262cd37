import { tmpdir } from 'node:os';
import { expect, test, vi } from 'vitest';
import { startTerminal } from '../../../src/main/api/routers/terminal-pty.ts';
import { childEnvironment } from '../../../src/main/workspace/process/environment.ts';
import { shellPath } from '../../../src/main/workspace/process/shell.ts';
import type { TerminalMessage } from '../../../src/shared/terminal.ts';

const PATIENTLY = { timeout: 60_000 };

function start(script: string) {
  const seen = { text: '', exitCode: undefined as number | undefined };
  const tell = (message: TerminalMessage) => {
    if (message.type === 'output') seen.text += message.text;
    if (message.type === 'ended') seen.exitCode = message.exitCode;
  };
  const program = { command: [shellPath(), '-c', script], cwd: tmpdir(), env: childEnvironment() };
  return Object.assign(startTerminal(program, { cols: 80, rows: 24 }, tell), { seen });
}

test('a program gets the keys and the size of its view', async () => {
  using terminal = start('read word; echo "got $word at $(stty size)"; exit 3');

  terminal.send({ size: { cols: 100, rows: 30 } });
  terminal.send({ input: 'héllo\r' });

  await vi.waitFor(() => expect(terminal.seen.exitCode).toBe(3), PATIENTLY);
  expect(terminal.seen.text).toContain('got héllo at 30 100');
});

test('a noisy program is held up until the view has drawn its output', async () => {
  using terminal = start('yes');
  await vi.waitFor(() => expect(terminal.seen.text.length).toBeGreaterThan(100_000), PATIENTLY);

  // Another terminal's whole life gives the first one every chance to go on.
  using other = start('seq 5000');
  await vi.waitFor(() => expect(other.seen.exitCode).toBe(0), PATIENTLY);
  const held = terminal.seen.text.length;
  terminal.send({ drawn: held });

  expect(held).toBeLessThan(200_000);
  await vi.waitFor(() => expect(terminal.seen.text.length).toBeGreaterThan(held + 100_000), PATIENTLY);
});
