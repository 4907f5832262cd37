/**
 * Starts an agent and speaks the Agent Client Protocol with it. It runs in the agent's sandbox, and prints events as a
 * native agent's CLI would, so that a session is followed, stopped and recovered in the same way.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { Readable, Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../../../../shared/refusal.ts';
import { MINUTE, SECOND } from '../../../../../shared/words/format.ts';
import { readText } from '../../../../text/read-text.ts';
import type { AcpJob, Emit } from './protocol.ts';

/** How long an agent may be silent while it runs no tool. */
const PATIENCE = {
  probed: 30 * SECOND,
  starting: 3 * MINUTE,
  thinking: 15 * MINUTE,
  retrying: 30 * SECOND,
  answered: MINUTE,
};
/** A shorter value is a placeholder, and redacting it would damage ordinary words. */
const SHORTEST_SECRET = 8;

delete process.env.ELECTRON_RUN_AS_NODE;
const [jobFile = '', program = '', ...args] = process.argv.slice(2);
const job = JSON.parse(readText(jobFile)) as AcpJob;
rmSync(jobFile);

const secrets = job.secrets.filter(({ length }) => length >= SHORTEST_SECRET);
const redact = (said: string) => secrets.reduce((rest, secret) => rest.replaceAll(secret, '[redacted]'), said);
let phase: keyof typeof PATIENCE = job.isProbe ? 'probed' : 'starting';
let isGreeted = false;
/** Counted in timer ticks, so that time while the machine sleeps does not count. */
let silence = 0;
const emit: Emit = (event) => {
  if (event.type === 'greeted') [isGreeted, silence] = [true, 0];
  if (event.type === 'ready') phase = 'thinking';
  if (event.type === 'answer') phase = event.json ? 'answered' : 'thinking';
  writeSync(
    1,
    `${JSON.stringify(event, (_, value: unknown) => (typeof value === 'string' ? redact(value) : value))}\n`,
  );
};

const agent = spawn(program, args, { stdio: 'pipe' });
// A status above 128 is kept for a session that Goalpost ended, as at its time limit.
const exited = once(agent, 'exit').then(
  ([code, signal]) => {
    if (signal) writeSync(2, `It was ended by ${signal}.\n`);
    return signal || code > 128 ? 1 : (code as number);
  },
  (error) => {
    writeSync(2, `${messageOf(error)}\n`);
    return 127;
  },
);
agent.stdin.on('error', () => {});

let retrying: { notice: string; ms: number } | undefined;
createInterface(agent.stderr).on('line', (line) => {
  writeSync(2, `${redact(line)}\n`);
  const match = job.retryNotice && line.match(job.retryNotice);
  if (match) retrying = { notice: match[1] ?? line, ms: retrying?.ms ?? 0 };
});

// Imported only now, so that loading them overlaps with the agent's start.
const [{ ndJsonStream, RequestError }, { converse }, { followUpdates }] = await Promise.all([
  import('@agentclientprotocol/sdk'),
  import('./converse.ts'),
  import('./updates.ts'),
]);
const updates = followUpdates(emit);

async function watchForSilence(): Promise<number> {
  while (silence < PATIENCE[phase] && (retrying?.ms ?? 0) < PATIENCE.retrying) {
    await sleep(SECOND);
    silence = updates.isRunningTool() ? 0 : silence + SECOND;
    if (retrying) retrying.ms += SECOND;
  }
  emit({ type: 'stalled', notice: retrying?.notice });
  return 0;
}

async function runAcpSession(): Promise<number> {
  const heard = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      // A program in another mode may print for ever.
      if (isGreeted) [silence, retrying] = [0, undefined];
      controller.enqueue(chunk);
    },
  });
  const output = (Readable.toWeb(agent.stdout) as ReadableStream<Uint8Array>).pipeThrough(heard);
  try {
    await converse(ndJsonStream(Writable.toWeb(agent.stdin), output), {
      job,
      prompt: await text(process.stdin),
      updates,
      emit,
    });
  } catch (error) {
    const status = error instanceof RequestError ? undefined : await Promise.race([exited, sleep(SECOND)]);
    if (status !== undefined) return status;
    const { code, data } = error instanceof RequestError ? error : { code: undefined, data: undefined };
    emit({ type: 'failed', code, message: [messageOf(error), data && JSON.stringify(data)].filter(Boolean).join(' ') });
  }
  return 0;
}

// What the agent started may hold its output open after it has died.
const died = exited.then((status) => sleep(SECOND, status));
const status = await Promise.race([runAcpSession(), watchForSilence(), died]);
updates.takeSaid();
agent.kill('SIGKILL');
process.exit(status);
