import { mkdirSync } from 'node:fs';
import type { Sha } from '../../../shared/project.ts';
import { shortDigest } from '../digest.ts';
import { discardFolder } from '../files.ts';
import { treeOf } from '../git/objects.ts';
import { copyCarried, inputPaths, layInputs } from './carry.ts';
import { runInSlot } from './commands.ts';
import { fill, restoreTracked, rootOf } from './fill.ts';
import { layoutOf } from './layout.ts';
import { mayBeBuilt, setupInputs } from './manifests.ts';
import { writeOwnGit } from './own-git.ts';
import { startServices } from './services.ts';
import type { Site, Supplies } from './site.ts';
import { type Slot, saveExtras } from './slot.ts';
import { FOLDER_STAMP, recordLeavings } from './strays.ts';

const SETUP_SECONDS = 30 * 60;

export function emptyTmp(slot: Slot): void {
  discardFolder(slot.tmp);
  mkdirSync(slot.tmp, { recursive: true, mode: 0o700 });
}

export async function stopServices(slot: Slot): Promise<void> {
  const { services } = slot;
  slot.services = undefined;
  await services?.stop();
}

/** Runs `setup` and records what it left. */
async function setUp(site: Site, slot: Slot, supplies: Supplies, treeish: Sha, key: string, signal: AbortSignal) {
  const { setup, carried, inputs } = supplies;
  const { project } = site.repo;
  const root = rootOf(slot.dir);
  const tree = await treeOf(site.repo, treeish);
  const layout = await layoutOf(site.repo, tree);
  const laid = inputPaths(project, inputs);
  const copied = carried.filter((path) => !layout.files.has(path));
  const placed = [...copied, ...laid];

  saveExtras(slot, { leavings: new Map(), placed });
  copyCarried(project, root, copied);
  layInputs(project, root, inputs);
  if (setup && !slot.setupFailure) {
    await writeOwnGit(site, slot.dir, treeish, laid);
    emptyTmp(slot);
    const result = await runInSlot(site, slot, setup, { signal, timeoutSeconds: SETUP_SECONDS });
    if (result.exitCode !== 0) slot.setupFailure = { ...result, command: setup };
    await restoreTracked(site, slot.dir, tree, signal);
  }

  const leavings = recordLeavings(root, layout, laid);
  const brought = new Set(copied);
  const hasBuilt = [...leavings].some(
    ([path, stamp]) => stamp !== FOLDER_STAMP && !brought.has(path) && mayBeBuilt(path),
  );
  saveExtras(slot, {
    key: slot.setupFailure ? undefined : key,
    builtFrom: hasBuilt ? tree : undefined,
    leavings,
    placed,
  });
}

/** Brings a slot to a commit or tree, as the recipe says. */
export async function prepare(site: Site, slot: Slot, treeish: Sha, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  if (slot.ready?.treeish === treeish && slot.ready.supplies === site.supplies) return;
  const { repo, supplies: given } = site;
  const supplies = slot.use === 'reader' ? { ...given, setup: undefined, carried: [], services: [] } : given;
  const { setup, carried, services, inputs } = supplies;
  const tree = await treeOf(repo, treeish);
  const { files } = await layoutOf(repo, tree);
  const isSameTree = slot.tree === tree;
  Object.assign(slot, { tree: undefined, ready: undefined, setupFailure: undefined });

  const laid = inputPaths(repo.project, inputs);
  const key = shortDigest([setup, setup && setupInputs(setup, repo.project.subfolder, files), carried, laid]);
  const { extras } = slot;
  // A verdict never rests on a build of other code, and the audit's not even on dependencies installed for it.
  const isStale = slot.use === 'checker' && (slot.fresh ? !!setup && !isSameTree : (extras.builtFrom ?? tree) !== tree);
  const isReusable = extras.key === key && !isStale;
  const isIntact = await fill(site, slot.dir, tree, signal, isReusable ? extras.leavings : undefined);
  if (!isIntact) await fill(site, slot.dir, tree, signal);

  // A database that other code has used is no more to be trusted than its files.
  if (!isSameTree || slot.services?.recipe !== shortDigest(services)) await stopServices(slot);
  const startsServices = services.length > 0 && !slot.services;
  if (startsServices) slot.services = await startServices(site, slot, treeish, signal);
  slot.setupFailure = slot.services?.failure;

  // `setup` may be what fills the new database.
  if (!isReusable || !isIntact || (startsServices && setup)) await setUp(site, slot, supplies, treeish, key, signal);
  layInputs(repo.project, rootOf(slot.dir), inputs);
  await writeOwnGit(site, slot.dir, treeish, laid);
  emptyTmp(slot);
  Object.assign(slot, { tree, ready: slot.setupFailure ? undefined : { treeish, supplies: given } });
}
