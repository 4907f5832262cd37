import { MINUTE, SECOND } from '../../../../shared/words/format.ts';
import { endOfRefusal, endOfStatus } from '../http-status.ts';
import type { SessionFailure } from '../types.ts';

const AUTHENTICATION_REQUIRED = -32000;

const SIGNED_OUT = /authenticat|unauthori[sz]ed|(log|sign) ?in\b|api[ _-]?key|token.*(expired|invalid|revoked)/i;
const NO_CREDIT = /credit balance|out of credits|insufficient.(quota|credit|balance|funds)|payment required/i;
const USAGE_LIMIT =
  /quota|(usage|daily|weekly|monthly|session|premium requests?) limit|hit your .*limit|limit reached/i;
const RATE_LIMIT = /rate.?limit|too many requests|resource.exhausted|per.?minute/i;
const OUTAGE = /overloaded|capacity|unavailable|timed? ?out|connect|network|socket|server.error/i;
const NO_CONNECTION = /fetch failed|socket hang up|\bE(CONN\w+|NOTFOUND|AI_AGAIN|TIMEDOUT|NETUNREACH)\b/;
const UNKNOWN_MODEL = /model.*(not.?(found|supported|available)|does not exist)|not_found_error/i;

const WAIT = /(?:retry|try again|resets?) (?:in|after) ((?:\d[\d.]* ?[a-z]+,? ?(?:and )?)+)/i;
const AMOUNT = /(\d[\d.]*) ?(?:(ms)|(s)(?:ec(?:ond)?s?)?|(m)(?:in(?:ute)?s?)?|(h)(?:ours?)?|(d)(?:ays?)?)(?![a-z])/g;
const UNITS: Record<string, number> = { ms: 1, s: SECOND, m: MINUTE, h: 60 * MINUTE, d: 24 * 60 * MINUTE };
const LONGEST_RATE_LIMIT = 2 * MINUTE;

/** How long a message says to wait, as in "retry in 3.5s" or "resets after 1h2m". */
export function statedWait(message: string): number | undefined {
  const amounts = [...(message.match(WAIT)?.[1] ?? '').toLowerCase().matchAll(AMOUNT)];
  return amounts.reduce((ms, [, count, ...unit]) => ms + Number(count) * (UNITS[unit.join('')] ?? 0), 0) || undefined;
}

/** Vendors use the same words for both kinds, so a wait or a period that the message names counts for more. */
function limitIn(message: string, isLasting: boolean): Cause {
  const wait = statedWait(message) ?? (/per.?minute/i.test(message) ? MINUTE : undefined);
  if (wait) return wait > LONGEST_RATE_LIMIT ? 'usage-limit' : 'rate-limit';
  return isLasting || (USAGE_LIMIT.test(message) && !/rate limit reached/i.test(message))
    ? 'usage-limit'
    : 'rate-limit';
}

/** Some agents end their turn as usual after an API error, with only a message like this. */
export const isReportedError = (said: string): boolean => /^(\w+ )?error:/i.test(said);

export type Cause = SessionFailure['end'] | 'signed-out';

/**
 * The protocol has a code only for a missing login, so other failures are recognised by their text. Undefined for an
 * unknown one. It `isLasting` where the agent has waited on it for long already.
 */
export function classifyFailure(
  message: string,
  { code, isLasting = false }: { code?: number; isLasting?: boolean } = {},
): Cause | undefined {
  const written = message.match(/(?:error|status|code|HTTP)\W{1,3}([45]\d\d)\b/i)?.[1];
  const status = code && code >= 400 && code < 600 ? code : Number(written);
  // A login that could not be checked is reported as a missing one.
  if (NO_CONNECTION.test(message)) return 'unreachable';
  if (code === AUTHENTICATION_REQUIRED || status === 401) return 'signed-out';
  if (NO_CREDIT.test(message) || UNKNOWN_MODEL.test(message)) return 'needs-person';
  if (status === 429 || USAGE_LIMIT.test(message) || RATE_LIMIT.test(message)) return limitIn(message, isLasting);
  if (status >= 500 || (!status && OUTAGE.test(message))) return 'unreachable';
  if (SIGNED_OUT.test(message)) return 'signed-out';
  if (status) return endOfStatus(status, message);
  return endOfRefusal(message) === 'unanswered' ? 'unanswered' : undefined;
}
