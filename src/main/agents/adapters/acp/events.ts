import { definitionOf } from '../../../../shared/agents/registry.ts';
import type { AssignedAgent } from '../../../../shared/config.ts';
import type { TranscriptEntry, Usage } from '../../../../shared/session.ts';
import { estimateUsage, type ModelTurn } from '../../cost.ts';
import type { SessionFiles } from '../../session-files.ts';
import { sizeOf } from '../../transcript/read-range.ts';
import { eachEvent, failureOfEarlyExit } from '../event-stream.ts';
import type { Conclusion, Exit, OutputReader, SessionFailure } from '../types.ts';
import { type DriverEvent, driverEventSchema } from './driver/protocol.ts';
import { type Cause, classifyFailure, isReportedError, statedWait } from './failure.ts';

const NO_GREETING = 'It does not reply in the Agent Client Protocol. It may need an argument for that, or an update.';
const STOPS_BY_THE_MODEL = ['refusal', 'max_tokens'];

type Latest = { [Event in DriverEvent as Event['type']]?: Event };

interface Seen extends Latest {
  /** One for each tool that it called. */
  moves: ModelTurn[];
  usage?: Usage;
  contextShare?: number;
}

const sum = (one: Usage, other?: Usage): Usage => ({
  inputTokens: one.inputTokens + (other?.inputTokens ?? 0),
  cachedTokens: (one.cachedTokens ?? 0) + (other?.cachedTokens ?? 0),
  outputTokens: one.outputTokens + (other?.outputTokens ?? 0),
});

export function readAcpEvents(files: SessionFiles, casting: AssignedAgent): OutputReader {
  const seen: Seen = { moves: [] };
  return {
    take: eachEvent(driverEventSchema, (event) => note(seen, event)),
    conclude(exit) {
      const isCounted = seen.usage && !definitionOf(casting.kind)?.acp?.countsLastRequestOnly;
      const uncounted = isCounted ? undefined : estimateUsage(seen.moves, sizeOf(files.prompt));
      const tokens = uncounted ? sum(uncounted, seen.usage) : seen.usage;
      const usage = tokens && { ...tokens, usd: seen.context?.usd, contextShare: seen.contextShare };
      return { ...conclude(seen, exit, casting), usage, model: seen.ready?.model };
    },
  };
}

function note(seen: Seen, event: DriverEvent): TranscriptEntry[] {
  Object.assign(seen, { [event.type]: event });
  if (event.type === 'context' && event.size > 0) {
    seen.contextShare = Math.max(seen.contextShare ?? 0, Math.min(1, event.used / event.size));
  } else if (event.type === 'tokens' && event.input > 0) {
    seen.usage = sum({ inputTokens: event.input, cachedTokens: event.cached, outputTokens: event.output }, seen.usage);
  } else if (event.type === 'failed') {
    return [{ kind: 'warning', text: event.message }];
  } else if (event.type === 'entry') {
    const { kind, text } = event;
    const last = seen.moves.at(-1);
    if (kind === 'action') seen.moves.push({ written: text.length, read: 0 });
    else if (kind === 'result' && last) last.read += text.length;
    return [{ kind, text }];
  }
  return [];
}

function conclude(seen: Seen, exit: Exit, casting: AssignedAgent): Conclusion {
  const { greeted, ready, answer, failed, stalled, stopped, moves } = seen;
  if (answer?.json) return { end: 'answered', json: answer.json };
  const { title = casting.agent, login } = definitionOf(casting.kind) ?? {};
  // An error that is not recognised does not count as a failed attempt: it is retried after a wait.
  const failure = (message: string, end: Cause = 'unreachable'): SessionFailure => {
    const problem = `${title}: ${message.trim()}`;
    const wait = statedWait(message);
    if (end === 'usage-limit' && wait) return { end, problem, resetsAt: Date.now() + wait };
    return end === 'signed-out' ? { end: 'needs-person', problem, command: login } : { end, problem };
  };

  if (failed) {
    const end = classifyFailure(failed.message, { code: failed.code });
    return failure(failed.message, ready || (end && end !== 'unanswered') ? end : 'needs-person');
  }
  if (stalled?.notice) return failure(stalled.notice, classifyFailure(stalled.notice, { isLasting: true }));
  if (stalled && !greeted) return failure(`${NO_GREETING}\n${exit.stderr}`, 'needs-person');
  if (stalled) return failure(`It fell silent${ready ? '' : ' as it started'}.\n${exit.stderr}`);
  if (!stopped || exit.code !== 0) {
    const broken = failureOfEarlyExit(title, Boolean(ready), exit);
    const diedAtOnce = ready && moves.length === 0 && exit.code <= 128;
    return diedAtOnce ? { ...broken, end: 'unreachable' } : broken;
  }

  const { reason, said, problem } = stopped;
  if (isReportedError(said)) return failure(said, classifyFailure(said));
  if (problem && reason === 'end_turn') return { end: 'unanswered', problem };
  const message = `It ended without an answer${reason === 'end_turn' ? '' : ` (${reason})`}. ${said}`;
  if (moves.length > 0) return failure(message, 'unanswered');
  // If it called no tool, the text may be an API error. Counting that as a failed attempt would use up a task's
  // attempts in seconds.
  const end = classifyFailure(said);
  if (end && end !== 'unanswered') return failure(message, end);
  return failure(message, STOPS_BY_THE_MODEL.includes(reason) ? 'unanswered' : 'unreachable');
}
