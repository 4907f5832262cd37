import { mkdirSync } from 'node:fs';
import type { Sha } from '../../../../shared/project.ts';
import { shortDigest } from '../../digest.ts';
import { discardFolder } from '../../files.ts';
import { treeOf } from '../../git/objects.ts';
import { copyCarried, inputPaths, layInputs } from '../carry.ts';
import { runInFolder } from '../commands.ts';
import type { CheckoutContext, ResolvedRecipe } from '../context.ts';
import { fill, restoreTracked, rootOf } from '../files/fill.ts';
import { layoutOf } from '../files/layout.ts';
import { writeOwnGit } from '../files/own-git.ts';
import { FOLDER_STAMP, recordArtifacts } from '../files/strays.ts';
import { type CheckoutFolder, saveRecord } from '../folder.ts';
import { mayBeBuilt, setupInputs } from '../manifests.ts';
import { startServices } from '../services.ts';

const SETUP_SECONDS = 30 * 60;

export function emptyTmp(folder: CheckoutFolder): void {
  discardFolder(folder.tmp);
  mkdirSync(folder.tmp, { recursive: true, mode: 0o700 });
}

export async function stopServices(folder: CheckoutFolder): Promise<void> {
  const { services } = folder;
  folder.services = undefined;
  await services?.stop();
}

/** Runs `setup` and records what it left. */
async function setUp(
  context: CheckoutContext,
  folder: CheckoutFolder,
  recipe: ResolvedRecipe,
  treeish: Sha,
  key: string,
  signal: AbortSignal,
) {
  const { setup, carried, inputs } = recipe;
  const { project } = context.repo;
  const root = rootOf(folder.dir);
  const tree = await treeOf(context.repo, treeish);
  const layout = await layoutOf(context.repo, tree);
  const laid = inputPaths(project, inputs);
  const copied = carried.filter((path) => !layout.files.has(path));
  const placed = [...copied, ...laid];

  saveRecord(folder, { artifacts: new Map(), placed });
  copyCarried(project, root, copied);
  layInputs(project, root, inputs);
  if (setup && !folder.setupFailure) {
    await writeOwnGit(context, folder.dir, treeish, laid);
    emptyTmp(folder);
    const result = await runInFolder(context, folder, setup, { signal, timeoutSeconds: SETUP_SECONDS });
    if (result.exitCode !== 0) folder.setupFailure = { ...result, command: setup };
    await restoreTracked(context, folder.dir, tree, signal);
  }

  const artifacts = recordArtifacts(root, layout, laid);
  const brought = new Set(copied);
  const hasBuilt = [...artifacts].some(
    ([path, stamp]) => stamp !== FOLDER_STAMP && !brought.has(path) && mayBeBuilt(path),
  );
  saveRecord(folder, {
    key: folder.setupFailure ? undefined : key,
    builtFrom: hasBuilt ? tree : undefined,
    artifacts,
    placed,
  });
}

/** Brings a folder to a commit or tree, as the recipe says. */
export async function prepare(
  context: CheckoutContext,
  folder: CheckoutFolder,
  treeish: Sha,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  if (folder.ready?.treeish === treeish && folder.ready.recipe === context.recipe) return;
  const { repo, recipe: given } = context;
  const recipe = folder.use === 'reader' ? { ...given, setup: undefined, carried: [], services: [] } : given;
  const { setup, carried, services, inputs } = recipe;
  const tree = await treeOf(repo, treeish);
  const { files } = await layoutOf(repo, tree);
  const isSameTree = folder.tree === tree;
  Object.assign(folder, { tree: undefined, ready: undefined, setupFailure: undefined });

  const laid = inputPaths(repo.project, inputs);
  const key = shortDigest([setup, setup && setupInputs(setup, repo.project.subfolder, files), carried, laid]);
  const { record } = folder;
  // A verdict never rests on a build of other code, and the audit's not even on dependencies installed for it.
  const isStale =
    folder.use === 'checker' && (folder.fresh ? !!setup && !isSameTree : (record.builtFrom ?? tree) !== tree);
  const isReusable = record.key === key && !isStale;
  const isIntact = await fill(context, folder.dir, tree, signal, isReusable ? record.artifacts : undefined);
  if (!isIntact) await fill(context, folder.dir, tree, signal);

  // A database that other code has used is no more to be trusted than its files.
  if (!isSameTree || folder.services?.recipe !== shortDigest(services)) await stopServices(folder);
  const startsServices = services.length > 0 && !folder.services;
  if (startsServices) folder.services = await startServices(context, folder, treeish, signal);
  folder.setupFailure = folder.services?.failure;

  // `setup` may be what fills the new database.
  if (!isReusable || !isIntact || (startsServices && setup)) await setUp(context, folder, recipe, treeish, key, signal);
  layInputs(repo.project, rootOf(folder.dir), inputs);
  await writeOwnGit(context, folder.dir, treeish, laid);
  emptyTmp(folder);
  Object.assign(folder, { tree, ready: folder.setupFailure ? undefined : { treeish, recipe: given } });
}
