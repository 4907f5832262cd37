import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { cached } from '../../shared/cached.ts';
import type { Check, CheckOf } from '../../shared/checks.ts';
import type { Observation } from '../../shared/evidence.ts';
import { gateClaims } from '../../shared/plan.ts';
import type { Sha } from '../../shared/project.ts';
import { resolvePath } from '../languages/common/sources.ts';
import { digest } from '../text/digest.ts';
import { untilAborted } from '../workspace/process/until-aborted.ts';
import type { Checkout, CheckQueue } from '../workspace/types.ts';
import { followCommand } from './apparatus/follow.ts';
import { mergeLayers, withOverlay } from './apparatus/overlay.ts';
import type { FollowedCommand, OverlayFile } from './apparatus/types.ts';
import { asTree, type CheckoutContents, checkoutContentsFor, ranBuiltTests } from './checkout-contents.ts';
import { instrument } from './results/instrument.ts';
import { withoutAddedNoise } from './results/noise.ts';
import { readTestResults } from './results/read.ts';
import type { TestResult, TestResults } from './results/types.ts';
import { tailOf } from './tail.ts';
import { runTimed } from './time-limits.ts';
import { treeAt } from './trees.ts';
import type { CheckCache, ProofContext } from './types.ts';

export interface RunSpec {
  check: CheckOf<'command'>;
  command: string;
  commit: Sha;
  overlay: OverlayFile[];
  /** Numbers a repeat run, so that the cached first run is not reused. */
  take?: number;
  alone?: boolean;
  /** Runs without any build cache. */
  cold?: boolean;
  /** It may take far longer than its earlier runs, which were of other code. */
  mayBeSlow?: boolean;
  /** A tighter limit than the check's own, for code that is broken on purpose and may hang. */
  timeoutSeconds?: number;
  /** Only these tests' results will be read, so a runner may leave out the others that `run` reported. */
  asksAbout?: { tests: TestResult[]; run: CommandResult };
  /** The last parts of the names of the tests to run. A test runner that cannot pick by name runs them all. */
  only?: string[];
}

export interface CommandResult {
  exitCode: number | null;
  timedOut: boolean;
  at: number;
  ms: number;
  output: string;
  results?: TestResults;
  followed: FollowedCommand;
  /** The check has a `token` and did not print it. */
  lacksToken: boolean;
  setupFailure?: { command: string; output: string };
  /** It failed on a predicted landing, where no second run tells a fault from chance. */
  isUnexplained?: boolean;
}

export interface Runner extends AsyncDisposable {
  /** Runs it, unless there is a cached run that `willDo` accepts. Only such runs are cached. */
  run(spec: RunSpec, willDo: (run: CommandResult) => boolean): Promise<CommandResult>;
  /** A run of an earlier commit, to compare with. Any cached run is reused, even at the audit. */
  reference(spec: RunSpec): Promise<CommandResult>;
  /** Makes this run the one to compare with. */
  keep(spec: RunSpec, run: CommandResult): Promise<void>;
}

/** One `test` or `grep`, with nothing that would make the shell do more. */
const LOOKS_AT_FILES = /^(! )?(test|\[|grep) [^;&|<>`$\n]*$/;

export type SharedRuns = Map<string, Promise<CommandResult>>;

const inFlight = cached((_: CheckCache): SharedRuns => new Map());

export const hiddenFiles = (ctx: ProofContext, check: Check): OverlayFile[] =>
  (('hidden' in check && check.hidden) || []).map(({ path, text }) => ({
    path: resolvePath(ctx.workspace.repo.project.subfolder, path),
    content: text,
  }));

/** What a stored result depends on besides its check and its files. A person may change any of it within a run. */
export const conditionsOf = ({ plan: { setup, carry, services, inputs, access }, sandbox }: ProofContext): string =>
  digest([setup, carry, services, inputs, ...(access || sandbox ? [access, sandbox] : [])]);

/** With `auditRuns`, runs get checkouts that nothing has used, and no result but those in it. */
export function openRunner(ctx: ProofContext, auditRuns?: SharedRuns): Runner {
  const fresh = auditRuns !== undefined;
  const { repo } = ctx.workspace;
  const checks = ctx.workspace.queueChecks({ signal: ctx.signal });
  const freshChecks = fresh ? ctx.workspace.queueChecks({ signal: ctx.signal, fresh }) : checks;
  const flying = auditRuns ?? inFlight(ctx.cache);
  const conditions = conditionsOf(ctx);

  async function keyOf({ check, command, commit, overlay, take = 1, only = [] }: RunSpec): Promise<string> {
    const files = overlay.map(({ path, content }) => `${path} ${digest(content)}`).sort();
    const { id } = await treeAt(repo, commit);
    return `run ${digest([id, files, command, check.hidden, check.token, check.timeout, take, conditions, ...only])}`;
  }

  async function start(spec: RunSpec, queue: CheckQueue): Promise<CommandResult> {
    const hidden = hiddenFiles(ctx, spec.check);
    const tree = withOverlay(await treeAt(repo, spec.commit), mergeLayers(spec.overlay, hidden));
    const followed = await followCommand(tree, spec.command, repo.project.subfolder);
    const { commit, command, check, cold } = spec;
    const alone = spec.alone || check.alone;
    // A runner's cache would hold a hidden check's text, and would give the audit's replay what the new settings compiled.
    const keepsCache = hidden.length === 0 && !(fresh && spec.overlay.length > 0);
    const isSuite =
      followed.runners.length > 0 &&
      gateClaims(ctx.plan).some((gate) => 'run' in gate.check && gate.check.run === command);
    const mayStartLate = Boolean(ctx.plan.setup) && !isSuite;
    const runIn = async ({ treeish, laid }: CheckoutContents) => {
      const onlyReads = laid.length + hidden.length === 0 && LOOKS_AT_FILES.test(command);
      const run = await queue.run(
        { treeish, commit, command, alone, cold, onlyReads, mayStartLate },
        async (checkout) => {
          await checkout.lay(mergeLayers(laid, hidden));
          return execute(ctx, checkout, spec, { followed, mayBeSlow: fresh || cold || spec.mayBeSlow, keepsCache });
        },
      );
      // It failed with a build cache and passes without one, so the other checkouts' caches may be bad too.
      if (cold && run.exitCode === 0) ctx.workspace.distrustBuildCaches();
      return run;
    };

    const placement = await checkoutContentsFor(ctx, spec, followed, tree);
    const run = await runIn(placement);
    const cameTooLate = placement.laid.length > 0 && ranBuiltTests(ctx, tree, run.results);
    return cameTooLate ? runIn(await asTree(ctx, spec.commit, spec.overlay)) : run;
  }

  async function share(key: string, spec: RunSpec, queue: CheckQueue): Promise<CommandResult> {
    // A run that another check started is aborted if that check is. This one then needs a run of its own.
    const running = flying.get(key)?.catch(() => undefined);
    const shared = running && (await untilAborted(running, ctx.signal));
    return shared ?? flying.get(key) ?? launch(key, spec, queue);
  }

  function launch(key: string, spec: RunSpec, queue: CheckQueue): Promise<CommandResult> {
    const running = start(spec, queue).catch((error) => {
      flying.delete(key);
      throw error;
    });
    flying.set(key, running);
    return fresh ? running : running.finally(() => flying.delete(key));
  }

  async function obtain(
    spec: RunSpec,
    willDo: (run: CommandResult) => boolean,
    isStored: boolean,
  ): Promise<CommandResult> {
    const key = await keyOf(spec);
    const stored = isStored ? ctx.cache.get<CommandResult>(key) : undefined;
    if (stored && willDo(stored)) return stored;
    const run = await (isStored ? share(key, spec, checks) : share(`fresh ${key}`, spec, freshChecks));
    if (isStored && !run.setupFailure && willDo(run)) ctx.cache.set(key, run);
    return run;
  }

  return {
    run: (spec, willDo) => obtain(spec, willDo, !fresh),
    reference: (spec) => obtain(spec, () => true, true),
    async keep(spec, run) {
      if (!fresh) ctx.cache.set(await keyOf(spec), run);
    },
    async [Symbol.asyncDispose]() {
      await Promise.all([checks, freshChecks].map((queue) => queue[Symbol.asyncDispose]()));
    },
  };
}

async function execute(
  ctx: ProofContext,
  checkout: Checkout,
  spec: RunSpec,
  { followed, mayBeSlow, keepsCache }: { followed: FollowedCommand; mayBeSlow?: boolean; keepsCache: boolean },
): Promise<CommandResult> {
  const { workspace } = ctx;
  const { check, timeoutSeconds, only, command: label } = spec;
  const tmp = await mkdtemp(join(checkout.tmp, 'run-'));
  const { command, env } = instrument(spec.command, { followed, tmp, keepsCache, only, env: checkout.env });
  const at = Date.now();
  const { output, ...ended } = await runTimed(ctx, checkout, command, { check, label, env, timeoutSeconds, mayBeSlow });
  const results = await readTestResults({ output, tmp, cwd: checkout.cwd });
  await rm(tmp, { recursive: true, force: true });
  const setup = checkout.setupFailure;
  return {
    ...ended,
    at,
    output: tailOf(withoutAddedNoise(output)),
    results: results && {
      ...results,
      tests: results.tests.map((test) => ({ ...test, name: workspace.redact(test.name) })),
    },
    followed,
    lacksToken: check.token !== undefined && !output.includes(check.token),
    setupFailure: setup && { command: setup.command, output: tailOf(setup.output) },
  };
}

export function observationOfRun({ command, commit }: RunSpec, run: CommandResult, passed: boolean): Observation {
  const { at, ms, exitCode, output, results } = run;
  const named = (status: string) =>
    results?.tests.filter((test) => test.status === status).map(({ name }) => name) ?? [];
  const tests = results && {
    runner: results.runner,
    passed: named('passed').length,
    skipped: named('skipped').length,
    failed: [...named('failed'), ...results.broken],
  };
  return { commit, passed, at, ms, command, exitCode, output, tests };
}

export const describeExit = ({ timedOut, exitCode }: Pick<CommandResult, 'timedOut' | 'exitCode'>): string =>
  timedOut ? 'ran past its time limit' : exitCode === null ? 'was ended by a signal' : `exited with ${exitCode}`;
