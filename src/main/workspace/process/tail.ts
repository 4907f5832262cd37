import { decodeText } from '../../store/read-text.ts';

/** Keeps the last `limit` bytes of a stream. */
export function createTail(limit: number) {
  const chunks: Buffer[] = [];
  let size = 0;
  let seen = 0;
  return {
    add(chunk: Buffer): void {
      chunks.push(chunk);
      size += chunk.length;
      seen += chunk.length;
      while (chunks[0] && size - chunks[0].length >= limit) size -= chunks.shift()?.length ?? 0;
    },
    text(): string {
      const bytes = Buffer.concat(chunks).subarray(-limit);
      // The line that was cut could end in half a secret, which no redaction would know.
      return decodeText(seen > limit ? bytes.subarray(bytes.subarray(0, -1).indexOf('\n') + 1) : bytes);
    },
  };
}
