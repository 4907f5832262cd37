import { collectDrafts, draftSchema, keepDraft } from '../drafts.ts';
import { procedure, router } from '../trpc.ts';

export const draftsRouter = router({
  all: procedure.query(({ ctx }) => collectDrafts(ctx.store)),
  keep: procedure.input(draftSchema).mutation(({ ctx, input }) => keepDraft(ctx.store, input)),
});
