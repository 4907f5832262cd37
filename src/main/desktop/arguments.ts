import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder or plan that the app was started with. `namesApp`: started as `electron APP`, not as a packaged app. */
export function pathInArguments(
  argv: string[],
  { cwd, namesApp }: { cwd: string; namesApp: boolean },
): string | undefined {
  // Launchers put Chromium's switches anywhere among the arguments.
  const given = argv.slice(1).filter((argument) => !argument.startsWith('-'))[namesApp ? 1 : 0];
  if (!given) return undefined;
  // Linux file managers pass URLs.
  return given.startsWith('file:///') ? fileURLToPath(given) : resolve(cwd, given);
}
