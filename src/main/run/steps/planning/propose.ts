import type { Answer } from '../../../../shared/answers.ts';
import type { RunEvent } from '../../../../shared/events.ts';
import { hashPlan } from '../../../../shared/planning/hash.ts';
import { sealedOf } from '../../../../shared/state/select.ts';
import type { RunState } from '../../../../shared/state/types.ts';
import { amendedPlan, amendmentQuestion, diffPlans } from '../../../planning/amendment.ts';
import type { StepContext } from '../../context.ts';
import { amendmentProblems } from '../../rules/amendments.ts';
import { whyUnanswered } from '../../sessions/ask.ts';

function problemOf(state: RunState, answer: Answer<'planner'>): string | undefined {
  if (!answer.plan) return 'Nobody can be asked during a run. Answer with a plan.';
  if (answer.plan.inputs.some(({ from }) => from)) return 'Give the "text" of each input; "from" is for plan files.';
  return amendmentProblems(state, amendedPlan(state, answer.plan, answer)).join('\n') || undefined;
}

async function askPlanner(ctx: StepContext, key: string): Promise<RunEvent> {
  const question = {
    ...amendmentQuestion(ctx.state, key),
    validate: (given: Answer<'planner'>) => problemOf(ctx.state, given),
  };
  const answer = await ctx.ask(question);
  const { state } = ctx;
  if (!answer?.plan) {
    return {
      type: 'proposal-closed',
      problem: `The planner gave no usable amendment. ${whyUnanswered(state, question)}`,
    };
  }
  const sealed = sealedOf(state);
  const plan = amendedPlan(state, answer.plan, answer);
  const [hash, reason] = [hashPlan(plan), answer.summary?.slice(0, 4000) ?? ''];
  if (hash === sealed.hash)
    return { type: 'proposal-closed', problem: `The planner would change nothing. ${reason}`.trim() };
  return { type: 'amendment-proposed', proposal: { key, plan, hash, reason, diff: diffPlans(sealed.plan, plan) } };
}

/** Nothing of a proposal runs, not even its checks, until a person has accepted it. */
export async function proposeAmendment(ctx: StepContext, key: string): Promise<void> {
  ctx.emit(await askPlanner(ctx, key));
}
