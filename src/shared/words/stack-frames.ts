import { plural } from '../format.ts';

/** A frame as JavaScript, the JVM and .NET print it, or as Node's TAP output does. */
const FRAME =
  /^#?\s+(at \S.*(:\d+|:line \d+|<anonymous>|index \d+|Method|Source)\)?( \{)?|\S.* \(.+:\d+:\d+\)|node:\S+:\d+)$/;
const FOREIGN =
  /\bnode:|node_modules|\[eval\]|\(<anonymous>\)|\bat (java|jdk|sun|kotlin|org\.(junit|gradle|apache)|System)\./;
const MOST_FRAMES = 3;

function fold(frames: string[]): string[] {
  const kept = frames.filter((frame) => !FOREIGN.test(frame)).slice(0, MOST_FRAMES);
  const left = frames.length - kept.length;
  if (left < 2) return frames;
  // Node opens the error's fields at the end of the last frame.
  const brace = frames.at(-1)?.endsWith(' {') && kept.at(-1) !== frames.at(-1) ? ' {' : '';
  return [...kept, `${/^#?\s*/.exec(frames[0] ?? '')?.[0]}… ${plural(left, 'stack frame')} left out${brace}`];
}

/** Cuts each stack trace down to its first frames in the project's own code. */
export function foldStackFrames(output: string): string {
  const lines: string[] = [];
  const frames: string[] = [];
  for (const line of output.split('\n')) {
    if (line.length < 1000 && FRAME.test(line)) frames.push(line);
    else lines.push(...fold(frames.splice(0)), line);
  }
  return [...lines, ...fold(frames)].join('\n');
}
