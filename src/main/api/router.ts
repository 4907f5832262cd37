import { deliverRouter } from './routers/deliver.ts';
import { draftsRouter } from './routers/drafts.ts';
import { inspectRouter } from './routers/inspect.ts';
import { nextRouter } from './routers/next.ts';
import { plansRouter } from './routers/plans.ts';
import { pluginRouter } from './routers/plugin.ts';
import { projectsRouter } from './routers/projects.ts';
import { runsRouter } from './routers/runs.ts';
import { settingsRouter } from './routers/settings.ts';
import { terminalRouter } from './routers/terminal.ts';
import { router } from './trpc.ts';

export const appRouter = router({
  projects: projectsRouter,
  runs: runsRouter,
  plans: plansRouter,
  settings: settingsRouter,
  drafts: draftsRouter,
  inspect: inspectRouter,
  deliver: deliverRouter,
  next: nextRouter,
  plugin: pluginRouter,
  terminal: terminalRouter,
});

export type AppRouter = typeof appRouter;
