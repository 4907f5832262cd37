import { runsRouter } from './routers/runs.ts';
import { router } from './trpc.ts';

export const appRouter = router({
  runs: runsRouter,
});

export type AppRouter = typeof appRouter;
