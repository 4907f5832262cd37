import { plansRouter } from './routers/plans.ts';
import { projectsRouter } from './routers/projects.ts';
import { runsRouter } from './routers/runs.ts';
import { settingsRouter } from './routers/settings.ts';
import { router } from './trpc.ts';

export const appRouter = router({
  projects: projectsRouter,
  runs: runsRouter,
  plans: plansRouter,
  settings: settingsRouter,
});

export type AppRouter = typeof appRouter;
