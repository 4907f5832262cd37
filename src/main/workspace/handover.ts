import { mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Sha } from '../../shared/project.ts';
import { runPaths } from '../store/paths.ts';
import { createCheckout } from './checkout/checkout.ts';
import { rootOf } from './checkout/fill.ts';
import { commitFor } from './checkout/own-git.ts';
import { prepare, stopServices } from './checkout/prepare.ts';
import { startServices } from './checkout/services.ts';
import { createSite, supply } from './checkout/site.ts';
import { openSlot } from './checkout/slot.ts';
import { snapshot } from './checkout/snapshot.ts';
import { shortDigest } from './digest.ts';
import { readIfPresent, remove, replaceFile, statOf } from './files.ts';
import { commitTree, keepCommit } from './git/commit.ts';
import { treeOf } from './git/objects.ts';
import { holdObjects } from './prune.ts';
import type { Checkout, Recipe, Repo } from './types.ts';

interface HandoverOptions {
  home: string;
  run: string;
  repo: Repo;
  recipe: Recipe;
  name: string;
  commit: Sha;
}

/** A lasting checkout for a person, outside the sandbox. Disposing of it stops its services and keeps its files. */
export async function openHandover({ home, run, repo, recipe, name, commit }: HandoverOptions): Promise<Checkout> {
  await using stack = new AsyncDisposableStack();
  stack.use(await holdObjects(repo));
  const folder = join(runPaths(home, run).root, 'handover', shortDigest(name));
  const tmp = join(folder, 'tmp');
  mkdirSync(tmp, { recursive: true });
  // A scope of its own, so that the run's owner ends nothing of the person's.
  const site = await createSite({ home, run, repo, tmp, downScripts: join(folder, 'services') });
  const apart = { ...site, run: `${run}/handover` };
  supply(apart, recipe);
  const slot = openSlot('worker', join(realpathSync.native(folder), 'c'), tmp);
  stack.defer(() => stopServices(slot));
  const never = new AbortController().signal;

  const record = join(folder, 'commit');
  const earlier = statOf(rootOf(slot.dir)) && readIfPresent(record);
  if (earlier === commit) {
    if (recipe.services.length > 0) slot.services = await startServices(apart, slot, commit, never);
    slot.setupFailure = slot.services?.failure;
  } else {
    const tree = earlier && (await snapshot(apart, slot)).tree;
    if (tree && tree !== (await treeOf(repo, earlier))) {
      await commitTree(repo, {
        run,
        tree,
        parent: await commitFor(site, earlier),
        message: `Keep the edits made by hand for ${name}`,
      });
    }
    remove(record);
    await prepare(apart, slot, commit, never);
    // A tree with conflict markers is in no commit of the run's.
    keepCommit(repo, run, await commitFor(site, commit));
    replaceFile(record, commit);
  }
  const held = stack.move();
  return createCheckout(apart, slot, never, () => held.disposeAsync());
}
