import type { ServerResponse } from 'node:http';
import type { ModelCall } from './model-server.ts';
import { streamReply } from './wire.ts';

const page = (status: number) => (response: ServerResponse) =>
  response.writeHead(status, { 'content-type': 'text/html' }).end('<html>Not the API</html>');

const streamed = (response: ServerResponse) => response.writeHead(200, { 'content-type': 'text/event-stream' });

/** What a network, a proxy or a hotel's login page can make of a request. */
export const MISHAPS = {
  'an empty reply': (response) => streamed(response).end(),
  'a reply that breaks off'(response, call) {
    const [first] = streamReply(call, { say: 'Hello' }, 0);
    streamed(response).write(`event: ${first?.type}\ndata: ${JSON.stringify(first)}\n\n`, () => response.destroy());
  },
  'a login page': page(200),
  'a redirect': (response) => response.writeHead(302).end(),
  "a proxy's 407": page(407),
  "a proxy's 408": page(408),
} satisfies Record<string, (response: ServerResponse, call: ModelCall) => unknown>;

export type Mishap = keyof typeof MISHAPS;
