import type { Answer } from '../../../../shared/answers.ts';
import { drafted } from '../../../../shared/planning/drafted.ts';
import type { PlanningEvent } from '../../../../shared/planning/events.ts';
import { PLANNING_LIMITS } from '../../../../shared/planning/moves.ts';
import type { Draft } from '../../../../shared/planning/state.ts';
import type { RunState } from '../../../../shared/state/types.ts';
import { addExamined, criteriaWith, NO_ANSWER, withoutCriteria } from '../../../planning/hidden.ts';
import { plannerEvents, plannerProblem, warned } from '../../../planning/planner-answer.ts';
import { plannerQuestion } from '../../../planning/planner-question.ts';
import { critiqueQuestion, examinerQuestion, scoutQuestion } from '../../../planning/questions.ts';
import type { StepContext } from '../../context.ts';

/** The planner can read the project for itself, so a scout with no answer stops nothing. */
export async function scout(ctx: StepContext): Promise<PlanningEvent[]> {
  const answer = await ctx.ask(scoutQuestion(ctx.home, ctx.state));
  return [{ type: 'scouted', answer: answer ?? { summary: '' } }];
}

function lastProblem(state: RunState, key: string): string {
  const outcome = state.sessions.findLast((session) => session.key === key)?.outcome;
  if (outcome?.end === 'answered') return plannerProblem(state, outcome.answer as Answer<'planner'>) ?? '';
  return outcome?.end === 'unanswered' ? outcome.problem : '';
}

export async function plan(ctx: StepContext, repair: boolean): Promise<PlanningEvent[]> {
  const { brief, feedback, draft } = ctx.state.planning;
  const asked = { brief, feedback: feedback.length, repair };
  const unmet = feedback.map(({ text }) => `The planner gave no usable revision for this: ${text}`);
  const question = plannerQuestion(ctx.home, ctx.state);
  const answer = await ctx.ask(question);
  if (answer) return plannerEvents(ctx.state, answer, asked);
  if (!draft) return [{ type: 'planner-failed', problem: lastProblem(ctx.state, question.key) }];
  return [{ type: 'planner-finished', feedback: asked.feedback, repair }, ...warned(unmet)];
}

export async function critique(ctx: StepContext, draft: Draft): Promise<PlanningEvent[]> {
  const answer = await ctx.ask(critiqueQuestion(ctx.home, ctx.state, draft));
  const gaps = answer?.gaps?.length ? answer.gaps : [answer?.rationale ?? ''];
  const findings = answer?.decision === 'reject' ? gaps : [];
  const isLast = ctx.state.planning.critiques.length + 1 >= PLANNING_LIMITS.critiques;
  const unchecked = findings.map(
    (finding) => `The critic found this, and has not seen the planner's answer: ${finding}`,
  );
  return [
    { type: 'plan-critiqued', hash: draft.hash, findings },
    ...warned(isLast ? unchecked : []),
    ...warned(answer ? [] : ['The critic gave no answer, so nobody but the planner has looked at this plan.']),
  ];
}

/** Earlier hidden checks are replaced, since they were written for an earlier brief. */
export async function examine(ctx: StepContext, draft: Draft): Promise<PlanningEvent[]> {
  const visible = withoutCriteria(draft.plan, criteriaWith(draft.plan, ctx.state.planning.examinersChecks));
  const answer = await ctx.ask(examinerQuestion(ctx.home, ctx.state, visible));
  const { plan, warnings } = addExamined(visible, answer?.criteria ?? []);
  if (!answer) warnings.push(NO_ANSWER);
  const checks = plan.criteria.slice(visible.criteria.length).map(({ check }) => check);
  return [{ type: 'plan-examined', checks }, drafted(plan, 'examiner'), ...warned(warnings)];
}
