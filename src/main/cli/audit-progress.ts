import { styleText } from 'node:util';
import { describeRunning } from '../../shared/words/commands.ts';
import { SECOND } from '../../shared/words/format.ts';
import { commandsRunningIn } from '../workspace/process/running.ts';
import { fitToLine, printError } from './output.ts';

/** Names an audit's running commands on standard error: live in a terminal, and once a minute in a log. */
export async function showAuditProgress(run: () => string): Promise<Disposable> {
  const { stderr: stream } = process;
  const lines = () => describeRunning({ commands: commandsRunningIn(run()) }, Date.now());
  if (!stream.isTTY) return setInterval(() => lines().forEach(printError), 60 * SECOND);

  printError('Running the gates on the base and on your files…');
  const live = (await import('log-update')).createLogUpdate(stream, { showCursor: true });
  const draw = () => {
    const fitted = lines().map((line) => fitToLine(line, stream));
    live(styleText('cyan', fitted.join('\n'), { stream }));
  };
  const timer = setInterval(draw, SECOND / 2);
  return {
    [Symbol.dispose]() {
      clearInterval(timer);
      live.clear();
    },
  };
}
