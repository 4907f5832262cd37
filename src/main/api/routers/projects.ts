import { z } from 'zod';
import { Refusal } from '../../../shared/refusal.ts';
import { auditWithProgress } from '../../branch-audit/progress.ts';
import { recon } from '../../planning/recon/recon.ts';
import { hasRepository, inspectProject, startRepository } from '../../workspace/project.ts';
import { browse, isFolder, typedPath } from '../browse.ts';
import { openPath } from '../open-path.ts';
import { procedure, router } from '../trpc.ts';

const path = z.string().min(1).transform(typedPath);
const folderProcedure = procedure.input(z.object({ folder: path })).use(({ input: { folder }, next }) => {
  if (!isFolder(folder)) throw new Refusal(`There is no folder ${folder}.`);
  return next();
});

export const projectsRouter = router({
  pick: procedure.input(z.object({ kind: z.enum(['folder', 'file']) })).mutation(({ ctx, input }) => {
    if (!ctx.host) throw new Refusal('Only the desktop app has a picker.');
    return ctx.host.pick(input.kind);
  }),

  browse: procedure
    .input(z.object({ path: z.string().optional(), files: z.boolean() }))
    .query(({ input }) => browse(input.path ?? '~', input.files)),

  open: procedure.input(z.object({ path })).query(({ input }) => openPath(input.path)),

  /** Null for a folder without git. */
  inspect: folderProcedure.query(async ({ input: { folder } }) => {
    if (!(await hasRepository(folder))) return null;
    const project = await inspectProject(folder);
    return { project, recon: await recon(project) };
  }),

  /** A window that stops waiting ends the commands. */
  audit: folderProcedure
    .input(z.object({ base: z.string().optional(), gates: z.array(z.string()).min(1).optional() }))
    .subscription(({ ctx, input, signal = new AbortController().signal }) =>
      auditWithProgress(ctx.home, { ...input, signal }),
    ),

  startRepository: folderProcedure.mutation(({ input }) => startRepository(input.folder)),
});
