import { initTRPC } from '@trpc/server';
import { z } from 'zod';
import type { Engine } from './engine.ts';
import type { Host } from './host.ts';

export interface Context extends Engine {
  host?: Host;
}

const t = initTRPC.context<Context>().create({
  // Keeps stacks out of answers.
  isDev: false,
  errorFormatter: ({ shape, error }) =>
    error.cause instanceof z.ZodError ? { ...shape, message: z.prettifyError(error.cause) } : shape,
});

export const { router, procedure } = t;

/** Takes `{ run }`, and gives that run's log as `ctx.log`. */
export const runProcedure = procedure
  .input(z.object({ run: z.string().min(1) }))
  .use(({ ctx, input, next }) => next({ ctx: { log: ctx.logOf(input.run) } }));
