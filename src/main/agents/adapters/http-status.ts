import type { Failure } from './types.ts';

/** The API could not use this one conversation, as with an image that it cannot read. Trying again would not help. */
const BAD_REQUEST = [400, 413, 422];
/** Payment, permission, an unknown model or address, a proxy's login. */
const FOR_A_PERSON = [401, 402, 403, 404, 407];

/** Any other status, known or not, comes from the service or from something on the way to it, and is not the agent's doing. */
export function endOfStatus(status: number): Failure['end'] {
  if (BAD_REQUEST.includes(status)) return 'unanswered';
  if (FOR_A_PERSON.includes(status)) return 'needs-person';
  return status === 429 ? 'rate-limit' : 'unreachable';
}
