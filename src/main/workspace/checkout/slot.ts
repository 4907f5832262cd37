import { join } from 'node:path';
import type { Sha } from '../../../shared/project.ts';
import { readIfPresent, replaceFile } from '../files.ts';
import type { Checkout, CheckoutUse } from '../types.ts';
import type { Services } from './services.ts';
import type { Supplies } from './site.ts';
import type { Leavings } from './strays.ts';

/** What was put in a checkout besides the tree. It is kept on disk, for the run's next owner. */
export interface Extras {
  /** What the leavings were made from. Missing unless `setup` passed. */
  key?: string;
  /** Set where `setup` built something, which may then be right for this tree alone. */
  builtFrom?: Sha;
  leavings: Leavings;
  /** Carried files and inputs. */
  placed: string[];
}

/** A folder that holds one checkout after another. */
export interface Slot {
  use: CheckoutUse;
  dir: string;
  tmp: string;
  extras: Extras;
  /** The tree of the last reset. */
  tree?: Sha;
  /** Set while nothing has happened since that reset. */
  ready?: { treeish: Sha; supplies: Supplies };
  /** Nothing but `setup` has ever run here. */
  fresh: boolean;
  services?: Services;
  setupFailure?: Checkout['setupFailure'];
}

/** Each use has a parent folder of its own, here and among the temporary folders, so that a sandbox can deny it. */
export const parentsOf = (folder: string, tmp: string, use: CheckoutUse): [string, string] => [
  join(folder, use),
  join(tmp, use.charAt(0)),
];

const extrasFile = (dir: string) => join(dir, 'extras.json');

function readExtras(dir: string): Extras {
  try {
    const stored = JSON.parse(readIfPresent(extrasFile(dir)));
    return { ...stored, leavings: new Map(stored.leavings) };
  } catch {
    // There is none, or a power cut emptied it. The next reset then starts from nothing.
    return { leavings: new Map(), placed: [] };
  }
}

export function saveExtras(slot: Slot, extras: Extras): void {
  slot.extras = extras;
  replaceFile(extrasFile(slot.dir), JSON.stringify({ ...extras, leavings: [...extras.leavings] }));
}

export const openSlot = (use: CheckoutUse, dir: string, tmp: string): Slot => ({
  use,
  dir,
  tmp,
  extras: readExtras(dir),
  fresh: false,
});
