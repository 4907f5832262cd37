import type { Change } from '../../../shared/project.ts';
import { originalOf, seriousFindings, taskOf } from '../../../shared/state/select.ts';
import type { Attempt, Candidate, Finding, TaskState } from '../../../shared/state/types.ts';
import { changedFiles, diffText } from '../../workspace/git/diff.ts';
import { rebaseTree } from '../../workspace/git/rebase.ts';
import type { StepContext } from '../context.ts';
import { briefOnDispute } from '../prompts/judge.ts';
import { briefReviewer } from '../prompts/reviewer.ts';
import { mergeFindings } from '../rules/findings.ts';
import type { TaskStep } from '../rules/step.ts';

export async function review(ctx: StepContext, step: TaskStep): Promise<void> {
  const task = taskOf(ctx.state, step.task);
  const { candidate, reviewed } = task;
  if (!candidate) throw new Error(`${step.task} has nothing to review.`);
  const { repo } = ctx.workspace;
  const diff = await diffText(repo, candidate.base, candidate.commit);

  const fixes = reviewed ? task.attempts.slice(reviewed.attempt) : [];
  const disputed = disputesOf(task, fixes);
  const findings = await Promise.all(
    task.findings.map(async (finding): Promise<Finding> => {
      const reason = disputed.get(finding.id);
      if (reason === undefined) return finding;
      const ruling = await ctx.ask({
        ...briefOnDispute(ctx.state, task, finding, reason, diff),
        key: `${step.key} ${finding.id}`,
        role: 'judge',
        purpose: `Ruling on finding ${finding.id}`,
        commit: candidate.commit,
      });
      return { ...finding, ruling: ruling?.rationale, status: ruling?.decision === 'approve' ? 'dismissed' : 'open' };
    }),
  );

  const fix = reviewed && (await fixSince(ctx, originalOf(task, reviewed), candidate));
  // The judge has had the last word on the very code that the reviewer saw.
  if (disputed.size && fix?.files.length === 0 && seriousFindings(task).every(({ id }) => disputed.has(id))) {
    return ctx.emit({ type: 'change-reviewed', task: step.task, findings });
  }

  const answer = await ctx.ask({
    ...briefReviewer(ctx, task, { diff, findings, fixDiff: fix?.diff }),
    key: step.key,
    role: 'reviewer',
    purpose: reviewed ? 'Reviewing the fix' : 'Reviewing',
    commit: candidate.commit,
  });
  if (answer) {
    return ctx.emit({
      type: 'change-reviewed',
      task: step.task,
      findings: mergeFindings(findings, answer.findings, fix?.files),
    });
  }
  const summary = 'The reviewer was asked three times and gave no verdict. Its transcripts may say why.';
  ctx.emit({ type: 'task-blocked', task: step.task, blocked: { cause: 'no-review', summary } });
}

/** Reasons by finding. With only one open, a worker that misnames it can mean no other. */
function disputesOf(task: TaskState, fixes: Attempt[]): Map<string, string> {
  const open = seriousFindings(task);
  const disputes = fixes.flatMap(({ answer }) => answer?.disputes ?? []);
  return new Map(
    open.flatMap(({ id }) => {
      const dispute = disputes.findLast(({ finding }) => finding.trim() === id || open.length === 1);
      return dispute ? [[id, dispute.reason] as const] : [];
    }),
  );
}

/** What workers changed since the last review, without what a rebase brought. */
async function fixSince({ workspace: { repo } }: StepContext, reviewed: Change, { base, commit }: Candidate) {
  const before = reviewed.base === base ? reviewed.commit : (await rebaseTree(repo, reviewed, base)).tree;
  const [files, diff] = await Promise.all([changedFiles(repo, before, commit), diffText(repo, before, commit)]);
  return { files: files.map(({ path }) => path), diff };
}
