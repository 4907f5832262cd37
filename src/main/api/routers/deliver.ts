import { renderReport } from '../../report/render.ts';
import { applyRun, pushRun } from '../../run/deliver.ts';
import { checkOutHead } from '../../run/handover.ts';
import { router, runProcedure } from '../trpc.ts';
import { openInEditor } from './deliver-editor.ts';

/** The ways in which a result leaves Goalpost. Each happens only when a person asks. */
export const deliverRouter = router({
  merge: runProcedure.mutation(({ ctx }) => applyRun(ctx.log)),

  push: runProcedure.mutation(({ ctx }) => pushRun(ctx.log)),

  describe: runProcedure.query(({ ctx }) => renderReport(ctx.log, 'pr')),

  /** The desktop app asks where to save; a browser is given the file to download. */
  exportHtml: runProcedure.mutation(async ({ ctx }) => {
    const file = { name: `goalpost-${ctx.log.state.id}.html`, text: await renderReport(ctx.log, 'html') };
    return ctx.host ? { savedAs: await ctx.host.saveFile(file.name, file.text) } : { download: file };
  }),

  /** Until it is applied, the result is not in the project's folder. */
  openEditor: runProcedure.mutation(async ({ ctx }) => {
    const { deliveries, head, project } = ctx.log.state;
    const applied = deliveries.some((delivery) => delivery.how === 'applied' && delivery.head === head);
    await using checkout = applied ? undefined : await checkOutHead(ctx.log, 'files');
    await openInEditor(ctx, checkout?.cwd ?? project.folder);
    return { isCopy: !applied };
  }),
});
