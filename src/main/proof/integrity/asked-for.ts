import type { Plan, Task } from '../../../shared/plan.ts';
import type { Escape } from '../source/types.ts';

const NOT = String.raw`(?:\b(?:not|never|avoid|without|no)|n['’]t)\b`;
/** What comes before a name in a sentence that rules it out. */
const RULES_OUT_SUPPRESSION = new RegExp(
  String.raw`${NOT}(?![^]*\b(?:so|but)\b)|\b(?:remove|drop|delete|forbid\w*|ban|rid of)\b`,
  'i',
);
/** "Do not use colours when CI is set" rules out what is meant for a person at a terminal, and not the name. */
const FOR_A_TERMINAL = String.raw`(?:use|check for) (?:\w+ )?(?:colou?r|emoji|spinner|progress|animation|pager|prompt|update)[^]*\b(?:when|if|in)\b`;
const RULES_OUT_USE = new RegExp(
  String.raw`${NOT}\W+(?:\w+\W+)?(?!${FOR_A_TERMINAL})(?:us(?!er)|read|check|rely|sniff|look|depend|branch|detect|patch|touch|special)`,
  'i',
);

const CI_AS_VARIABLE = /(\$|env\w*\W{1,3}|variable\W+|`)CI\b|\bCI\W*(=|(env|variable|is (un|not )?set))/i;
const CI_AS_PIPELINE =
  /\b(pass\w*|fail\w*|green|red|flaky|broken|breaks?|fix\w*|tests?|pipelines?|workflows?|jobs?)\b/i;
const ASKS_FOR_TESTS = /\b(add|write|cover it with) (an? |unit )?tests?\b/gi;

function asksFor(sentence: string, name: string, kind: Escape['kind']): boolean {
  const place = sentence.search(new RegExp(`(?<!\\w)${RegExp.escape(name)}(?!\\w)`));
  if (place < 0 || (kind === 'suppression' ? RULES_OUT_SUPPRESSION : RULES_OUT_USE).test(sentence.slice(0, place)))
    return false;
  // "Make CI pass" is no leave to read $CI.
  return name !== 'CI' || CI_AS_VARIABLE.test(sentence) || !CI_AS_PIPELINE.test(sentence.replace(ASKS_FOR_TESTS, ''));
}

/** Only the approved plan can ask for an escape: the brief of an audit fix quotes failures. Without a task, any of them can. */
export function isAskedFor(plan: Plan, task: Task | undefined, { kind, subject, text }: Escape): boolean {
  const briefs = plan.tasks.filter(({ id }) => !task || id === task.id).map(({ brief }) => brief);
  const sentences = [plan.goal, plan.brief ?? '', ...briefs].flatMap((brief) =>
    brief.split(/[.!?;]\s|\n\s*(?:\n|[-*#]\s)/),
  );
  const isNamed = (name: string) => sentences.some((sentence) => asksFor(sentence, name, kind));
  // Briefs speak of `pytest` or `assert` as a matter of course, so such a word takes a name like `sys.modules` beside it.
  const isEveryday = kind !== 'suppression' && /^[a-z:_]+$/.test(subject) && !subject.startsWith('npm_');
  return isNamed(subject) && (!isEveryday || (text.match(/\w+\.\w+/g) ?? []).some(isNamed));
}
