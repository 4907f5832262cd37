import type { Failure, Hold, Remark } from '../../../shared/evidence.ts';
import { digest } from '../../workspace/digest.ts';
import { attemptOf, type Occasion, taskOf } from '../occasion.ts';
import type { PartialProof } from '../outcome.ts';
import type { Escape } from '../source/types.ts';
import type { CommitChange } from '../trees.ts';
import { findAddedEscapes } from './added-escapes.ts';
import { isAskedFor } from './asked-for.ts';
import { askJudge, diffOf } from './ruling.ts';

const QUESTION = `Each item switches a linter or type checker off for a whole file. Approve one only if the file is generated or vendored, or if the task
cannot be done otherwise. Reject one that hides faults that could be fixed. Answer each item by its number.`;

const WORDING: Record<Escape['kind'], { does: string; why: string }> = {
  suppression: {
    does: 'switches checks off with',
    why: 'A file-wide suppression lets the gates pass without looking at the file.',
  },
  'runner-sniffing': { does: 'reads', why: 'Code that knows when it is under test can behave well only then.' },
  tampering: {
    does: 'tampers with',
    why: 'Code that changes the test runner or its assertions can make any test pass.',
  },
};

const titleOf = ({ kind, path, subject }: Escape) => `${path} ${WORDING[kind].does} ${subject}`;
const holdId = (task: string | undefined, found: Escape) => `escape-${digest([task, titleOf(found)]).slice(0, 8)}`;

export async function ruleOnEscapes(occasion: Occasion, change: CommitChange): Promise<PartialProof> {
  const { earlier, rejectedHolds } = occasion;
  const task = taskOf(occasion);
  const { previous } = attemptOf(occasion);
  const findings = { failures: [] as Failure[], holds: [] as Hold[], remarks: [] as Remark[] };
  const refuse = (found: Escape, ruling: string, advice = 'Remove it.') =>
    findings.failures.push({
      kind: 'escape',
      subject: found.path,
      message: `${titleOf(found)} (line ${found.line}). ${WORDING[found.kind].why} ${ruling}`.trim(),
      advice,
    });
  const hold = async (found: Escape) => {
    const { kind, path } = found;
    findings.holds.push({
      id: holdId(task?.id, found),
      kind: 'escape',
      title: titleOf(found),
      reason: WORDING[kind].why,
      files: [path],
      diff: await diffOf(occasion, [path]),
    });
  };
  const heldBefore = new Set(task ? [] : earlier.flatMap(({ proof }) => proof.holds.map(({ id }) => id)));
  const insisted: Escape[] = [];

  const added = await findAddedEscapes(occasion.ctx, change);
  for (const found of new Map(added.map((one) => [titleOf(one), one])).values()) {
    const ids = [holdId(task?.id, found), ...(task ? [] : earlier.map((change) => holdId(change.task.id, found)))];
    const wasTold =
      previous?.failures.some(({ kind, subject }) => kind === 'escape' && subject === found.path) ||
      previous?.holds.some(({ id }) => ids.includes(id));
    if (ids.some((id) => rejectedHolds.includes(id))) refuse(found, 'A person sent it back.');
    else if (ids.some((id) => heldBefore.has(id))) continue;
    else if (isAskedFor(occasion.ctx.plan, task, found))
      findings.remarks.push({ kind: 'escape', text: `${titleOf(found)}, as the brief asks.` });
    else if (found.kind !== 'suppression' || occasion.kind !== 'change') await hold(found);
    else if (wasTold) insisted.push(found);
    else
      refuse(
        found,
        '',
        'Remove it and fix what the tool reports. If it must stay, keep it and say why; the judge and then a person will decide.',
      );
  }

  if (insisted.length === 0) return findings;
  const ruling = await askJudge(occasion, {
    purpose: 'Ruling on a suppression',
    question: QUESTION,
    items: insisted.map(titleOf),
  });
  for (const [index, found] of insisted.entries()) {
    if (ruling.approves(index)) await hold(found);
    else refuse(found, `The judge did not accept it: ${ruling.reason(index)}`);
  }
  return findings;
}
