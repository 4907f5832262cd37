import type { CheckKind } from '../../shared/checks.ts';
import { claimsOf } from '../../shared/plan.ts';
import type { PlanningState } from '../../shared/planning/state.ts';
import type { PromptSection } from '../../shared/session.ts';
import { promptText } from './material.ts';

const USUAL: CheckKind[] = ['command', 'judge', 'manual'];
const SPECIAL: CheckKind[] = ['metric', 'browser', 'checklist'];

/** The scout says which special kinds fit. It has not seen attachments, or what the user has asked for since. */
export function fittingCheckKinds({ scout, draft, attachments, changeRequests, feedback }: PlanningState): CheckKind[] {
  const hasMore = attachments.length > 0 || changeRequests.length > 0 || feedback.some(({ from }) => from === 'person');
  const fitting = hasMore ? SPECIAL : (scout?.checkKinds ?? SPECIAL);
  const used = draft ? claimsOf(draft.plan).map(({ check }) => check.kind) : [];
  return [...USUAL, ...SPECIAL.filter((kind) => [...fitting, ...used].includes(kind))];
}

export function checkKindsSection(kinds: CheckKind[]): PromptSection {
  const special = SPECIAL.filter((kind) => kinds.includes(kind)).map((kind) => promptText(`check-kinds/${kind}`));
  return { title: 'Kinds of check', text: [promptText('check-kinds'), ...special].join('\n') };
}
