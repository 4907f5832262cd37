import { Link } from 'wouter';
import { PAYER_WORDS } from '../../../shared/words/sessions.ts';
import { buttonClass } from '../../ui/button.tsx';
import { Notice } from '../../ui/states.tsx';
import { useDiagnosis } from '../settings/use-diagnosis.ts';

/** Says that a run could not start, before a goal is written for it. */
export function SetupGap() {
  const { problem } = useDiagnosis();
  if (!problem) return null;
  const fix = (
    <Link href="/settings" className={buttonClass({ size: 'sm' })}>
      Show the fix
    </Link>
  );
  return (
    <Notice kind="warning" title={problem.detail.split('\n')[0]} actions={fix}>
      What you write here is kept in the meantime.
    </Notice>
  );
}

/** Planning spends before anything is approved, so who pays is said beside the button that starts it. */
export function Payer() {
  const planner = useDiagnosis().roles?.planner;
  if (!planner || planner.billing === 'unknown') return null;
  return (
    <p className="mr-auto text-muted text-xs">
      Planner: {planner.agent} · {PAYER_WORDS[planner.billing]}
    </p>
  );
}
