import type { Check } from '../../../shared/checks.ts';
import type { KeptCriterion, Lineage } from '../../../shared/lineage/types.ts';
import type { Sha } from '../../../shared/project.ts';
import { isTestPath } from '../../proof/apparatus/test-paths.ts';
import { changedFiles, diffText } from '../../workspace/git/diff.ts';
import type { Repo } from '../../workspace/types.ts';

/** The lines that a change adds to one file, or removes from it, less those that are only punctuation. */
async function changedLines(repo: Repo, from: Sha, to: Sha, path: string, sign: '+' | '-'): Promise<string[]> {
  const diff = await diffText(repo, from, to, { paths: [path], context: 0 });
  const lines = diff.slice(diff.indexOf('\n@@')).split('\n');
  return lines.flatMap((line) => (line.startsWith(sign) && /\w/.test(line) ? line.slice(1).trim() : []));
}

async function hasLostTests(repo: Repo, { base, earlier }: Lineage, head: Sha, tip: Sha): Promise<boolean> {
  const changes = earlier.flatMap(({ evidence }) => evidence?.changes ?? []);
  const ownTests = changes.flatMap(({ proof }) => proof.claims.flatMap(({ ownTests = [] }) => ownTests));
  for (const { path } of await changedFiles(repo, head, tip)) {
    if (!isTestPath(path) && !ownTests.includes(path)) continue;
    const written = new Set(await changedLines(repo, base, head, path, '+'));
    if ((await changedLines(repo, head, tip, path, '-')).some((line) => written.has(line))) return true;
  }
  return false;
}

const JUDGE: Check = { kind: 'judge' };

const leftToJudge = ({ subject, ...criterion }: KeptCriterion): KeptCriterion => ({
  ...criterion,
  check: JUDGE,
  asGate: JUDGE,
});

/**
 * A quick goal is proven by the tests that it added. Where the user's commits, from `head` to `tip`, have taken some of
 * those away, a green suite no longer shows that the goal is met, so the judge decides.
 */
export async function withoutLostProof(repo: Repo, lineage: Lineage, head: Sha, tip: Sha): Promise<Lineage> {
  const restsOnTests = ({ subject }: KeptCriterion) => subject === 'new-tests';
  if (!lineage.kept.some(restsOnTests) || !(await hasLostTests(repo, lineage, head, tip))) return lineage;
  return { ...lineage, kept: lineage.kept.map((kept) => (restsOnTests(kept) ? leftToJudge(kept) : kept)) };
}
