import type { NativeAgent } from '../../../../src/shared/agents/registry.ts';
import type { ModelCall, Move } from './model-server.ts';

export type Vendor = NativeAgent | 'gemini';
export type Refused = 'usage-limit' | 'rate-limit' | 'overload' | 'login' | 'credit' | 'model' | 'context';

interface HttpError {
  status: number;
  headers?: Record<string, string>;
  error: object;
}

const google = (code: number, status: string, message: string, details?: object[]): HttpError => ({
  status: code,
  error: { code, status, message, details },
});

/** Each vendor's errors, given the second at which a usage limit resets. */
export const REFUSALS: Record<Vendor, (reset: number) => Record<Refused, HttpError>> = {
  claude: (reset) => ({
    'usage-limit': {
      status: 429,
      headers: {
        'anthropic-ratelimit-unified-status': 'rejected',
        'anthropic-ratelimit-unified-reset': String(reset),
        'anthropic-ratelimit-unified-representative-claim': 'five_hour',
      },
      error: { type: 'rate_limit_error', message: 'Limit reached' },
    },
    'rate-limit': { status: 429, error: { type: 'rate_limit_error', message: 'Slow down' } },
    overload: { status: 529, error: { type: 'overloaded_error', message: 'Overloaded' } },
    login: { status: 401, error: { type: 'authentication_error', message: 'invalid x-api-key' } },
    credit: {
      status: 400,
      error: { type: 'invalid_request_error', message: 'Your credit balance is too low to access the Anthropic API.' },
    },
    model: { status: 404, error: { type: 'not_found_error', message: 'model: unheard-of' } },
    context: {
      status: 400,
      error: { type: 'invalid_request_error', message: 'prompt is too long: 1200000 tokens > 1000000 maximum' },
    },
  }),
  codex: (reset) => ({
    'usage-limit': { status: 429, error: { type: 'usage_limit_reached', resets_at: reset } },
    'rate-limit': { status: 429, error: { message: 'Slow down' } },
    overload: { status: 503, error: { code: 'server_is_overloaded', message: 'Overloaded' } },
    login: { status: 401, error: { code: 'invalid_api_key', message: 'Incorrect API key provided' } },
    credit: { status: 429, error: { type: 'insufficient_quota', code: 'insufficient_quota', message: 'No credit' } },
    model: {
      status: 400,
      error: { code: 'model_not_found', message: "The requested model 'unheard-of' does not exist." },
    },
    context: {
      status: 400,
      error: { code: 'context_length_exceeded', message: 'Your input exceeds the context window of this model.' },
    },
  }),
  gemini: () => ({
    'usage-limit': google(429, 'RESOURCE_EXHAUSTED', 'You have exhausted your daily quota on this model.', [
      { '@type': 'type.googleapis.com/google.rpc.QuotaFailure', violations: [{ quotaId: 'RequestsPerDay' }] },
    ]),
    'rate-limit': google(429, 'RESOURCE_EXHAUSTED', 'Resource has been exhausted.'),
    overload: google(503, 'UNAVAILABLE', 'The model is overloaded.'),
    login: google(400, 'INVALID_ARGUMENT', 'API key not valid. Please pass a valid API key.'),
    credit: google(403, 'PERMISSION_DENIED', 'This API method requires billing to be enabled.'),
    model: google(404, 'NOT_FOUND', 'models/unheard-of is not found for API version v1beta'),
    context: google(400, 'INVALID_ARGUMENT', 'The input token count exceeds the maximum number of tokens allowed.'),
  }),
};

type Reply = Exclude<Move, { refuse: Refused } | { hang: true } | { mishap: string } | { reject: string }>;
type StreamEvent = { type?: string } & Record<string, unknown>;

export function streamReply({ agent, body }: ModelCall, move: Reply, serial: number): StreamEvent[] {
  if (agent === 'gemini') {
    const part =
      'tool' in move
        ? { functionCall: { name: move.tool, args: move.input } }
        : { text: 'say' in move ? move.say : '' };
    const usageMetadata = { promptTokenCount: 10_000, candidatesTokenCount: 100, totalTokenCount: 10_100 };
    return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }], usageMetadata }];
  }
  if (agent === 'codex') {
    if ('shell' in move)
      return responseEvents({ tool: 'exec_command', input: { cmd: move.shell, yield_time_ms: 30_000 } }, serial);
    return responseEvents('answer' in move ? { say: JSON.stringify(move.answer) } : move, serial);
  }
  const { model } = JSON.parse(body) as { model: string };
  if ('shell' in move) return messageEvents({ tool: 'Bash', input: { command: move.shell } }, model, serial);
  return messageEvents('answer' in move ? { tool: 'StructuredOutput', input: move.answer } : move, model, serial);
}

type Utterance = Extract<Move, { say: string } | { tool: string }>;

function messageEvents(move: Utterance, model: string, serial: number): StreamEvent[] {
  const usage = {
    input_tokens: 4000,
    cache_read_input_tokens: 5000,
    cache_creation_input_tokens: 1000,
    output_tokens: 0,
  };
  const [block, delta, stop] =
    'say' in move
      ? [{ type: 'text', text: '' }, { type: 'text_delta', text: move.say }, 'end_turn']
      : [
          { type: 'tool_use', id: `toolu_${serial}`, name: move.tool, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(move.input) },
          'tool_use',
        ];
  return [
    {
      type: 'message_start',
      message: { id: `msg_${serial}`, type: 'message', role: 'assistant', model, content: [], usage },
    },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: stop }, usage: { output_tokens: 100 } },
    { type: 'message_stop' },
  ];
}

function responseEvents(move: Utterance, serial: number): StreamEvent[] {
  const id = `resp_${serial}`;
  const item =
    'say' in move
      ? { type: 'message', id: `msg_${serial}`, role: 'assistant', content: [{ type: 'output_text', text: move.say }] }
      : {
          type: 'function_call',
          call_id: `call_${serial}`,
          name: move.tool,
          namespace: move.namespace,
          arguments: JSON.stringify(move.input),
        };
  const usage = {
    input_tokens: 10_000,
    input_tokens_details: { cached_tokens: 5000 },
    output_tokens: 100,
    total_tokens: 10_100,
  };
  return [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id, usage } },
  ];
}
