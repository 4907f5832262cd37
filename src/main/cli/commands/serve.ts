import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Refusal } from '../../../shared/refusal.ts';
import { openRoute } from '../../../shared/routes.ts';
import { openEngine } from '../../api/engine.ts';
import { startWebServer } from '../../api/web-server.ts';
import { goalpostHome, packageRoot } from '../../store/paths.ts';
import { interruptSignal } from '../interrupt.ts';
import { say } from '../output.ts';

export async function serve({ port = 0, folder }: { port?: number; folder?: string }): Promise<number> {
  const pages = join(packageRoot(), 'out', 'renderer');
  if (!existsSync(join(pages, 'index.html')))
    throw new Refusal('The interface is not built.', { command: 'npm run build' });

  await using engine = openEngine(goalpostHome());
  await using server = await startWebServer(engine, { port, pages });
  const interrupted = once(interruptSignal(), 'abort');
  say(`Goalpost is at ${server.url}${folder ? `#${openRoute(resolve(folder))}` : ''}`);
  say('Whoever has this address can run commands as you. Press Ctrl+C to stop.');
  await interrupted;
  if (engine.driving().length) say('Stopping the runs. Their work is kept.');
  return 0;
}
