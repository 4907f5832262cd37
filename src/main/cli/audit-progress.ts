import { describeRunning } from '../../shared/words/commands.ts';
import { SECOND } from '../../shared/words/format.ts';
import { commandsRunningIn } from '../workspace/process/running.ts';
import { showLiveLines } from './live-lines.ts';
import { printError } from './output.ts';

/** Names an audit's running commands on standard error: live in a terminal, and once a minute in a log. */
export async function showAuditProgress(run: () => string): Promise<Disposable> {
  const { stderr: stream } = process;
  const lines = () => describeRunning({ commands: commandsRunningIn(run()) }, Date.now());
  if (!stream.isTTY) return setInterval(() => lines().forEach(printError), 60 * SECOND);

  printError('Running the gates on the base and on your files…');
  return showLiveLines(stream, lines, SECOND / 2);
}
