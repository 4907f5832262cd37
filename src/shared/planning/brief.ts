import type { Source } from './events.ts';
import type { Question } from './state.ts';

const ANSWERS = '## Answers';

const join = (...parts: (string | undefined)[]) => `${parts.flatMap((part) => part?.trim() || []).join('\n\n')}\n`;

/** The user's own words, which open every brief. */
export const requestSection = (goal: string, source: Source): string =>
  join('## Request', goal, source.kind === 'goal' ? source.brief : undefined);

function splitAnswers(brief: string): [body: string, answers?: string] {
  const at = brief.lastIndexOf(`\n${ANSWERS}\n`);
  return at < 0 ? [brief] : [brief.slice(0, at), brief.slice(at)];
}

/** The planner writes only the middle: the request before it and the answers after it are kept by code. */
export function rewriteBrief(brief: string, request: string, text: string): string {
  const [body] = splitAnswers(text.replace(request.trim(), () => ''));
  const [, answers] = splitAnswers(brief.replace(request.trim(), () => ''));
  return join(request, body, answers);
}

export const keepRequest = (text: string, goal: string): string =>
  text.includes(goal.trim()) ? text : join('## Request', goal, text);

const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

/** Adds the answer, in place of an earlier one to the same question. */
export function recordAnswer(brief: string, { question, answer = '', defaulted }: Question): string {
  const [body, answers = ANSWERS] = splitAnswers(brief);
  const start = `- ${oneLine(question)} `;
  const others = answers.split('\n').filter((line) => line.startsWith('- ') && !line.startsWith(start));
  const prose = answers.split('\n').filter((line) => line.trim() && !line.startsWith('- '));
  const line = `${start}${oneLine(answer)}${defaulted ? ' (default)' : ''}`;
  return join(body, prose.join('\n'), [...others, line].join('\n'));
}
