import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { MISHAPS, type Mishap } from './mishaps.ts';
import { REFUSALS, type Refused, streamReply, type Vendor } from './wire.ts';

/** One move of the scripted model, the same for every vendor. */
export type Move =
  | { say: string }
  | { shell: string }
  | { tool: string; input: object; namespace?: string }
  | { answer: object }
  | { refuse: Refused; resetsAt?: number }
  | { mishap: Mishap }
  | { hang: true }
  /** A 400 with this message. */
  | { reject: string; code?: string };

export interface ModelCall {
  /** Whose API was called. */
  agent: Vendor;
  headers: IncomingHttpHeaders;
  /** The request's JSON. */
  body: string;
  /** How many tool results the conversation holds: 0 in a session's first call. */
  turn: number;
}

export type Script = (call: ModelCall) => Move & { headers?: Record<string, string> };

/** Plays one move a turn, and the last from then on. */
export const inTurn =
  (...moves: [Move, ...Move[]]): Script =>
  ({ turn }) =>
    moves[Math.min(turn, moves.length - 1)] ?? moves[0];

const ENDPOINTS: [RegExp, Vendor][] = [
  [/^\/v1\/messages(\?|$)/, 'claude'],
  [/^\/v1\/responses(\?|$)/, 'codex'],
  [/:streamGenerateContent/, 'gemini'],
];

/** Stands in for the vendors' APIs, on loopback. */
export async function startModelServer(script: Script) {
  const calls: ModelCall[] = [];
  const server = createServer(async (request, response) => {
    const agent = ENDPOINTS.find(([path]) => path.test(request.url ?? ''))?.[1];
    const body = await text(request).catch(() => '');
    if (!agent || !body) return void response.writeHead(404).end();
    const turn = body.match(/"type":"(tool_result|function_call_output)"|"functionResponse":/g)?.length ?? 0;
    const call = { agent, headers: request.headers, body, turn };
    respond(response, call, script(call), calls.push(call));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    calls,
    /** Drops every connection from now on. It keeps its port, which another test's server could otherwise take. */
    disconnect() {
      server.removeAllListeners('connection').on('connection', (socket) => socket.destroy());
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

function respond(response: ServerResponse, call: ModelCall, move: ReturnType<Script>, serial: number): void {
  if ('hang' in move) return;
  if ('mishap' in move) return void MISHAPS[move.mishap](response, call);
  if ('reject' in move) {
    const error = { type: 'invalid_request_error', message: move.reject, details: { error_code: move.code } };
    response.writeHead(400, { 'content-type': 'application/json' }).end(JSON.stringify({ type: 'error', error }));
    return;
  }
  if ('refuse' in move) {
    const { status, headers, error } = REFUSALS[call.agent](Math.floor((move.resetsAt ?? 0) / 1000))[move.refuse];
    response.writeHead(status, { 'content-type': 'application/json', ...headers, ...move.headers });
    response.end(JSON.stringify({ type: 'error', error }));
    return;
  }
  response.writeHead(200, { 'content-type': 'text/event-stream', ...move.headers });
  for (const event of streamReply(call, move, serial))
    response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
  response.end();
}
