import { setTimeout as sleep } from 'node:timers/promises';
import { SIZE_LIMITS } from '../../shared/size-limits.ts';
import type { Adapter, Conclusion } from './adapters/types.ts';
import { followLines } from './follow-lines.ts';
import type { SessionFiles } from './session-files.ts';
import { cleanText, createTranscriptWriter, type Redact } from './transcript-writer.ts';

const POLL_MS = 50;

/** Turns a session's raw output into its transcript as it arrives. */
export function followOutput(adapter: Adapter, files: SessionFiles, redact: Redact) {
  const reader = adapter.createReader(files);
  const transcript = createTranscriptWriter(files.transcript, redact);
  let stderr = '';
  const followers = [
    followLines(files.stdout, { lossy: !adapter.structured, onLines: (lines) => transcript.add(reader.take(lines)) }),
    followLines(files.stderr, {
      lossy: true,
      onLines(lines) {
        const text = lines.join('\n');
        transcript.add([{ kind: adapter.structured ? 'warning' : 'text', text }]);
        stderr = `${stderr}\n${cleanText(text, redact)}`.slice(-SIZE_LIMITS.outputTailBytes / 2);
      },
    }),
  ];

  const stopped = new AbortController();
  const failed = new AbortController();
  const polling = (async () => {
    while (await sleep(POLL_MS, true, { signal: stopped.signal }).catch(() => false)) {
      for (const follower of followers) await follower.catchUp();
    }
  })().catch((error) => failed.abort(error));

  return {
    /** Aborts when the transcript cannot be written, as on a full disk. */
    failed: failed.signal,
    stop: () => stopped.abort(),
    async conclude(code: number): Promise<Conclusion> {
      stopped.abort();
      await polling;
      failed.signal.throwIfAborted();
      for (const follower of followers) await follower.finish();
      transcript.close();
      return reader.conclude({ code, stderr: stderr.trim() });
    },
  };
}
