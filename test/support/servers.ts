import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { type SecureContextOptions, TLSSocket } from 'node:tls';
import { onTestFinished, vi } from 'vitest';

/** A loopback server that lasts as long as the test. `calls` holds the address of each request. */
export async function startServer(
  respond: RequestListener = (_, response) => response.end('answered'),
  tls?: SecureContextOptions,
) {
  const calls: string[] = [];
  const server = createServer((request, response) => {
    calls.push(request.url ?? '');
    respond(request, response);
  }).on('connect', (request, socket) => {
    const host = request.url?.replace(/:80$/, '');
    calls.push(`http://${host}/`);
    const isSecure = host === request.url;
    if (isSecure && !tls) return void socket.on('error', () => {}).end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    server.emit('connection', isSecure ? new TLSSocket(socket as Socket, { ...tls, isServer: true }) : socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const { port } = server.address() as AddressInfo;
  return { port, url: `http://127.0.0.1:${port}`, calls };
}

/** Becomes the user's proxy, and so stands in for every host by name: nothing leaves the machine. */
export async function startInternet(respond?: RequestListener, tls?: SecureContextOptions) {
  const server = await startServer(respond, tls);
  for (const name of ['HTTP_PROXY', 'HTTPS_PROXY']) vi.stubEnv(name, server.url);
  vi.stubEnv('NO_PROXY', '127.0.0.1');
  return { ...server, hosts: () => [...new Set(server.calls.flatMap((call) => URL.parse(call)?.host ?? []))] };
}
