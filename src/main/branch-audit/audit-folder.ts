import { mkdirSync } from 'node:fs';
import type { BranchAudit } from '../../shared/branch-audit/types.ts';
import type { Preflight, Proof } from '../../shared/evidence.ts';
import { describeProblem } from '../../shared/problem.ts';
import type { Sha } from '../../shared/project.ts';
import { Refusal } from '../../shared/refusal.ts';
import { dropFailingDetectedGates, withoutDatabases } from '../planning/quick.ts';
import { auditBranch } from '../proof/branch/audit-branch.ts';
import { diffOf } from '../proof/integrity/ruling.ts';
import { createStandaloneContext } from '../proof/standalone-context.ts';
import type { ProofContext } from '../proof/types.ts';
import { withoutLocalPaths } from '../report/local-paths.ts';
import { readConfig } from '../store/config.ts';
import { runPaths } from '../store/paths.ts';
import { writeCommit } from '../workspace/git/commit.ts';
import { changedFiles } from '../workspace/git/diff.ts';
import { openWorkspace } from '../workspace/open.ts';
import { localPlaces } from '../workspace/places.ts';
import { inspectProject } from '../workspace/project.ts';
import { blockPruning } from '../workspace/prune.ts';
import { openRepo, requireHomeOutside, treeOfFolder } from '../workspace/repo.ts';
import { requireSandbox } from '../workspace/sandbox/probe.ts';
import { type Base, findBase } from './base.ts';
import { reserveCheckoutName } from './checkout-name.ts';
import { type GivenCommands, planOfGates, reconOfBase } from './gates.ts';

export interface AuditRequest extends GivenCommands {
  folder: string;
  /** A name to find the merge base with, or the base itself. */
  base?: string | Base;
  accept?: boolean;
  signal: AbortSignal;
  /** Gets the name that its commands run under. */
  onStart?(run: string): void;
}

function requireSetup({ plan }: ProofContext, { problemDetails = [] }: Preflight): void {
  if (problemDetails.length === 0) return;
  // The usual remedy speaks of a plan file, which an audit does not have.
  const output = problemDetails.map((each) =>
    describeProblem(each.code === 'setup-fails' ? { ...each, remedy: undefined } : each),
  );
  throw new Refusal(
    `The base cannot be checked. ${output.join('\n')}`,
    plan.setup && 'To prepare checkouts in another way, give --setup "COMMAND".',
  );
}

async function describeProof(ctx: ProofContext, head: Sha, preflight: Preflight, proof: Proof) {
  const holds = proof.holds.filter(({ kind }) => kind === 'test-change');
  const shown = holds.flatMap(({ files }) => files);
  const unshown = [...new Set(proof.testChanges.flatMap(({ file }) => (file && !shown.includes(file) ? file : [])))];
  return {
    gates: proof.claims.map(({ id, status, reason, observation }) => ({
      ...{ id, command: ctx.plan.gates.find((gate) => gate.id === id)?.run ?? id, status, reason },
      before: preflight.claims.find((claim) => claim.id === id)?.observation,
      after: observation,
    })),
    failures: proof.failures.map(({ advice: _, ...failure }) => failure),
    holds,
    testChanges: proof.testChanges,
    testDiff: unshown.length > 0 ? await diffOf({ ctx, base: ctx.baseline, commit: head }, unshown) : '',
    escapes: proof.holds.filter(({ kind }) => kind === 'escape'),
    remarks: proof.remarks,
  };
}

/** Compares a folder's files, committed or not, with a base. It needs no agent, and writes nothing in the folder. */
export async function auditFolder(home: string, request: AuditRequest): Promise<BranchAudit> {
  const { signal, accept = false } = request;
  const project = await inspectProject(request.folder);
  mkdirSync(home, { recursive: true });
  requireHomeOutside(home, project);
  const { sandbox: sandboxed, access } = readConfig(home);
  const [repo] = await Promise.all([openRepo(home, project), sandboxed && requireSandbox()]);

  await using _ = await blockPruning(repo);
  const base = typeof request.base === 'object' ? request.base : await findBase(repo, request.base);
  const baseline = base.commit;
  const files = project.head && project.uncommitted.length === 0 ? project.head : await treeOfFolder(repo);
  const head = await writeCommit(repo, files, [baseline], 'The files under audit');
  await using slot = await reserveCheckoutName(home);
  request.onStart?.(slot.name);
  await using workspace = await openWorkspace({
    home,
    run: slot.name,
    repo,
    baseline,
    sandboxed,
    access,
    denyRead: [],
  });

  const found = await reconOfBase(workspace, baseline, request, signal);
  const { plan } = withoutDatabases(planOfGates(found, request), project.folder);
  const ctx = createStandaloneContext({
    plan,
    baseline,
    workspace,
    signal,
    artifacts: runPaths(home, slot.name).artifacts,
  });
  const { preflight, proof, gates } = await auditBranch(ctx, head, (tried) =>
    request.gates ? plan.gates : dropFailingDetectedGates(plan, tried, found).plan.gates,
  );
  requireSetup(ctx, preflight);

  const findings = await describeProof(ctx, head, preflight, proof);
  const dropped = plan.gates.filter((gate) => !gates.includes(gate));
  const uncarried = found.carry.filter((path) => !plan.carry.includes(path));
  const audit: BranchAudit = {
    version: 1,
    verdict: findings.failures.length === 0 && (accept || findings.holds.length === 0) ? 'COMPLETE' : 'PARTIAL',
    ...{ branch: project.branch, base: base.name, baseline, head: project.head, uncommitted: project.uncommitted },
    changedFiles: (await changedFiles(repo, baseline, head)).length,
    setup: plan.setup,
    accepted: accept && findings.holds.length > 0,
    ...findings,
    warnings: [
      ...dropped.map(({ run }) => `\`${run}\` fails on the base too, so it was left out.`),
      ...findings.gates
        .filter(({ status, before }) => status === 'failed' && before?.passed === false && !before.tests)
        .map(({ command }) => `\`${command}\` fails on the base too, so the cause may lie outside this branch.`),
      ...findings.gates
        .filter(({ after }) => after?.passed && after.tests?.passed === 0)
        .map(({ command }) => `\`${command}\` ran no test that passed.`),
      ...uncarried.map((path) => `${path} points at a database, so the gates ran without it.`),
    ],
  };
  return withoutLocalPaths(audit, localPlaces(home, project));
}
