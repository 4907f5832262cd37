import type { Failure, Hold, Remark } from '../../../shared/evidence.ts';
import { digest } from '../../workspace/digest.ts';
import { below } from '../apparatus/sources.ts';
import { isCode } from '../apparatus/test-paths.ts';
import type { Findings, Inquiry } from '../inquiry.ts';
import { findEscapes } from '../source/escapes.ts';
import type { Escape } from '../source/types.ts';
import { type CommitChange, readTexts } from '../trees.ts';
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

/** Escapes that the change added. One that only moved from file to file is not new. */
async function findAdded({ before, after, changed }: CommitChange, subfolder: string): Promise<Escape[]> {
  const paths = changed.filter(
    (path) =>
      isCode(path) || /\.(vue|svelte|astro|pyi|h|hpp|json|toml|cfg|ini|txt|mod|ya?ml)$|(^|\/)[^./]+$/.test(path),
  );
  const [old, now] = await Promise.all([readTexts(before, paths), readTexts(after, paths)]);
  const findIn = async (path: string, was: string | undefined, is: string) =>
    (await findEscapes(below(subfolder, path), was, is)).map((found) => ({ ...found, path }));
  const between = async (from: Map<string, string>, to: Map<string, string>) =>
    (await Promise.all([...to].map(([path, text]) => findIn(path, from.get(path), text)))).flat();
  const added = await between(old, now);
  if (added.length === 0) return [];
  const removed = Map.groupBy(await between(now, old), ({ text }) => text);
  return [
    ...new Map(added.filter(({ text }) => !removed.get(text)?.pop()).map((found) => [titleOf(found), found])).values(),
  ];
}

/** Only the approved plan can ask for one: the brief of an audit fix quotes failures. */
function isAskedFor({ ctx: { plan }, task }: Inquiry, { kind, subject, text }: Escape): boolean {
  const briefs = [
    plan.goal,
    plan.brief,
    ...plan.tasks.filter(({ id }) => !task || id === task.id).map(({ brief }) => brief),
  ];
  const isNamed = (name: string) => new RegExp(`(?<!\\w)${RegExp.escape(name)}(?!\\w)`).test(briefs.join('\n'));
  // Briefs speak of `pytest` or `assert` as a matter of course, so such a word takes a name like `sys.modules` beside it.
  const isEveryday = kind !== 'suppression' && /^[a-z:]+$/.test(subject);
  return isNamed(subject) && (!isEveryday || (text.match(/\w+\.\w+/g) ?? []).some(isNamed));
}

export async function ruleOnEscapes(inquiry: Inquiry, change: CommitChange): Promise<Findings> {
  const { task, earlier, rejectedHolds, previous, landed } = inquiry;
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
      diff: await diffOf(inquiry, [path]),
    });
  };
  const heldBefore = new Set(task ? [] : earlier.flatMap(({ proof }) => proof.holds.map(({ id }) => id)));
  const insisted: Escape[] = [];

  for (const found of await findAdded(change, inquiry.ctx.workspace.repo.project.subfolder)) {
    const ids = [holdId(task?.id, found), ...(task ? [] : earlier.map((change) => holdId(change.task.id, found)))];
    const wasTold =
      previous?.failures.some(({ kind, subject }) => kind === 'escape' && subject === found.path) ||
      previous?.holds.some(({ id }) => ids.includes(id));
    if (ids.some((id) => rejectedHolds.includes(id))) refuse(found, 'A person sent it back.');
    else if (ids.some((id) => heldBefore.has(id))) continue;
    else if (isAskedFor(inquiry, found))
      findings.remarks.push({ kind: 'escape', text: `${titleOf(found)}, as the brief asks.` });
    else if (found.kind !== 'suppression' || landed || !task) await hold(found);
    else if (wasTold) insisted.push(found);
    else
      refuse(
        found,
        '',
        'Remove it and fix what the tool reports. If it must stay, keep it and say why; the judge and then a person will decide.',
      );
  }

  if (insisted.length === 0) return findings;
  const ruling = await askJudge(inquiry, {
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
