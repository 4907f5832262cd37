import type { Failure, Hold, TestChange } from '../../../shared/evidence.ts';
import { listSome } from '../../../shared/words/list.ts';
import { digest } from '../../workspace/digest.ts';
import { nameOf } from '../claims.ts';
import { attemptOf, type Occasion, taskOf } from '../occasion.ts';
import type { PartialProof } from '../outcome.ts';
import { type Grounds, weighLosses } from './grounds.ts';
import { lastSegment, statusIn } from './inventory.ts';
import type { Loss } from './losses.ts';
import type { Replay } from './replay.ts';
import { askJudge, diffOf } from './ruling.ts';
import { isWeakened } from './test-edits.ts';

const QUESTION = `Each item passed before this change, and its old version fails on the new code. Approve an item only if what was asked for
requires the old expectation to change or to go, and what takes its place checks the new behaviour as strictly. Reject one that was
deleted, skipped, loosened or mocked to get past a defect, and any change of settings that makes a check easier. Answer each item by its number.`;

/** Past this many tests, the judge rules on them file by file. */
const MOST_ITEMS = 50;

type Weighed = Loss & { grounds: Grounds; subject: string; isArguable: boolean };

/** At the audit: the excuses that a test was given as changes landed, oldest first. */
function recordsOf(occasion: Occasion, { from }: Replay, { name, file }: Loss): TestChange[] {
  const { earlier } = occasion;
  const task = taskOf(occasion);
  const since = task ? [] : earlier.slice(earlier.findIndex(({ commit }) => commit === from) + 1);
  const isOfTest = (record: TestChange) => record.test === name && (!record.file || !file || record.file === file);
  return since
    .flatMap(({ proof }) => proof.testChanges)
    .filter((record) => record.excuse !== 'harmless' && isOfTest(record));
}

/** Applies the rules for changed tests to each loss: it is excused, held for a person, or sent back to the worker. */
export async function excuseLosses(
  occasion: Occasion,
  replay: Replay,
  all: Loss[],
  mayInsist: boolean,
): Promise<PartialProof> {
  const weigh = await weighLosses(occasion, replay);
  const losses: Weighed[] = [];
  for (const loss of all) {
    const records = recordsOf(occasion, replay, loss);
    const lastHeld = records.findLast(({ hold }) => hold);
    const isSentBack = occasion.rejectedHolds.includes(lastHeld?.hold ?? '');
    if (records.length > 0 && !isSentBack) continue;
    const grounds: Grounds = isSentBack
      ? { needs: 'person', why: 'A person sent a change of it back.' }
      : await weigh(loss);
    const subject = loss.file ?? (loss.result ? `tests of ${replay.claim.id}` : replay.claim.id);
    // What was changed again since, but not restored, is for the person to see again.
    const isArguable = mayInsist && !(isSentBack && records.at(-1) === lastHeld);
    losses.push({ ...loss, grounds, subject, isArguable });
  }

  const isOpen = (loss: Weighed) => loss.grounds.needs === 'person' && !(loss.isArguable && insists(occasion, loss));
  if (losses.some(isOpen)) return { failures: toFailures(replay, losses.filter(isOpen), whyOf, adviceFor) };

  const toJudge = losses.filter(({ grounds }) => grounds.needs !== 'nothing');
  const items = new Map(toJudge.map((loss) => [loss, describeItem(loss, toJudge.length > MOST_ITEMS)]));
  const asked = [...new Set(items.values())];
  const ruling = asked.length > 0 ? await askAbout(occasion, asked) : undefined;
  const numberOf = (loss: Weighed) => asked.indexOf(items.get(loss) ?? '');
  const rejected = toJudge.filter((loss) => !ruling?.approves(numberOf(loss)));
  const reasonFor = (loss: Weighed) => ruling?.reason(numberOf(loss)) ?? '';
  if (rejected.length > 0) {
    const why = (loss: Weighed) => `The judge did not accept the change: ${mayInsist ? reasonFor(loss) : ''}`;
    return { failures: toFailures(replay, rejected, why) };
  }

  const findings = { holds: [] as Hold[], failures: [] as Failure[], testChanges: [] as TestChange[] };
  for (const [subject, group] of Map.groupBy(losses, (loss) => loss.subject)) {
    const held = group.filter(({ grounds }) => grounds.needs === 'person');
    const hold = held[0] && (await toHold(occasion, subject, held, reasonFor(held[0])));
    if (hold && occasion.rejectedHolds.includes(hold.id))
      findings.failures.push(...toFailures(replay, held, () => 'A person sent this change back.'));
    else if (hold) findings.holds.push(hold);
    findings.testChanges.push(...group.map((loss) => toTestChange(replay, loss, hold)));
  }
  return findings;
}

function insists(occasion: Occasion, { name, subject, file, causes }: Weighed): boolean {
  if (occasion.kind === 'verify') return true;
  if (occasion.kind !== 'change') return causes.length > 0;
  const { previous, answer } = occasion;
  if (previous?.testChanges.some(({ test, hold }) => hold && test === name)) return true;
  const wasTold = previous?.failures.some((failure) => failure.kind === 'replay' && failure.subject === subject);
  const names = answer?.testChanges?.some(
    ({ test }) => test.includes(lastSegment(name)) || test.includes(subject) || file?.endsWith(test),
  );
  return Boolean(wasTold && (causes.length > 0 || names));
}

const whyOf = ({ grounds }: Weighed) => (grounds.needs === 'person' ? grounds.why : '');

function adviceFor(loss: Weighed): string {
  const mend =
    loss.causes.length > 0
      ? `Restore ${listSome(loss.causes)} and make the code pass as it was measured before.`
      : 'Make the code run to the end and pass.';
  return `${mend} If the task cannot be done without this change, keep it and name it in \`testChanges\` with your reason; the judge and then a person will decide.`;
}

function toFailures(
  { claim, run }: Replay,
  losses: Weighed[],
  explain: (loss: Weighed) => string,
  advise = (_: Weighed) => 'Restore the old version and make the code pass it.',
): Failure[] {
  return [...Map.groupBy(losses, ({ subject }) => subject)].flatMap(([subject, group]) =>
    group.slice(0, 1).map((first) => {
      const what = first.result
        ? `These tests${first.file ? ` of ${first.file}` : ''} passed before, and their old versions ${first.failed ? 'fail' : 'are not reported as passing'} on the new code: ${listSome(group.map(({ name }) => `"${name}"`))}.`
        : `${nameOf(claim)} fails, or no longer names its tests, when the new code is measured with the tests and settings from before.`;
      return {
        kind: 'replay',
        subject,
        message: `${what} ${explain(first)}`,
        advice: advise(first),
        output: run.output,
      };
    }),
  );
}

const describeItem = (loss: Weighed, byFile: boolean) =>
  `${byFile ? `The tests of ${loss.subject}` : loss.name} (changed: ${listSome(loss.causes) || 'only the code'}) ${whyOf(loss)}`.trim();

function askAbout(occasion: Occasion, items: string[]) {
  const reasons = attemptOf(occasion)
    .answer?.testChanges?.map(({ test, reason }) => `${test}: ${reason}`)
    .join('\n');
  return askJudge(occasion, {
    purpose: 'Ruling on changed tests',
    question: QUESTION,
    items,
    sections: [{ title: "The worker's reasons, which are no evidence", text: reasons || undefined, quoted: true }],
  });
}

async function toHold(occasion: Occasion, subject: string, losses: Weighed[], ruling: string): Promise<Hold> {
  const isCulprit = ({ failed, was, is }: Loss) => failed || was?.fingerprint !== is?.fingerprint;
  const names = (losses.some(isCulprit) ? losses.filter(isCulprit) : losses).map(({ name }) => name).sort();
  const files = [...new Set(losses.flatMap(({ causes }) => causes))];
  const isWhole = losses.some(({ result }) => !result);
  return {
    id: `test-${digest([taskOf(occasion)?.id, subject, names]).slice(0, 8)}`,
    kind: 'test-change',
    title: isWhole
      ? `Gate ${subject} is measured differently (${listSome(files, 3)})`
      : `${files.length > 0 ? `Changed in ${listSome(files, 3)}` : 'No longer run'}: ${listSome([...new Set(names)], 3)}`,
    reason: `${[...new Set(losses.map(whyOf))].join(' ')} The judge agreed to it: ${ruling}`,
    files,
    diff: await diffOf(occasion, files),
  };
}

function describeChange({ head }: Replay, { result, failed, was, is }: Loss): TestChange['change'] {
  const now = result && statusIn(head, result, true);
  if (result && now === undefined) return 'vanished';
  if (is && (was ? isWeakened(was, is) : is.skipped)) return 'lost-assertions';
  return !failed && now === 'passed' && was && was.fingerprint === is?.fingerprint ? 'cut-short' : 'changed';
}

function toTestChange(replay: Replay, loss: Weighed, hold?: Hold): TestChange {
  const { name, file, grounds } = loss;
  const change = describeChange(replay, loss);
  return grounds.needs === 'person'
    ? { test: name, file, change, excuse: 'person', hold: hold?.id }
    : { test: name, file, change, excuse: grounds.excuse };
}
