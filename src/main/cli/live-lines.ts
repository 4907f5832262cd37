import { styleText } from 'node:util';
import { printable } from '../../shared/words/printable.ts';

interface LiveLines extends Disposable {
  /** Prints text above the lines, where it stays. */
  persist(text: string): void;
}

/** Redraws some lines at the foot of a terminal until it is disposed of. */
export async function showLiveLines(
  stream: NodeJS.WriteStream,
  lines: () => string[],
  everyMs: number,
): Promise<LiveLines> {
  const live = (await import('log-update')).createLogUpdate(stream, { showCursor: true });
  const fit = (line: string) =>
    printable(line)
      .replace(/\n/g, ' ')
      .slice(0, stream.columns - 1);
  const timer = setInterval(() => live(styleText('cyan', lines().map(fit).join('\n'), { stream })), everyMs);
  return {
    persist: live.persist,
    [Symbol.dispose]() {
      clearInterval(timer);
      live.clear();
      live.done();
    },
  };
}
