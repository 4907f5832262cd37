import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { get, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { openEngine } from '../../src/main/api/engine.ts';
import { startWebServer } from '../../src/main/api/web-server.ts';

const root = mkdtempSync(join(tmpdir(), 'goalpost-web-'));
const pages = join(root, 'pages');
mkdirSync(pages);
writeFileSync(join(pages, 'index.html'), 'the page');
writeFileSync(join(root, 'outside.txt'), 'not a page');

const engine = openEngine(join(root, 'home'));
const server = await startWebServer(engine, { port: 0, pages });
const { hostname, port, origin, pathname: prefix } = new URL(server.url);

afterAll(async () => {
  await server[Symbol.asyncDispose]();
  await engine[Symbol.asyncDispose]();
  rmSync(root, { recursive: true });
});

/** Sends the path as it is written, where `fetch` would tidy it. */
async function request(path: string, headers: OutgoingHttpHeaders = {}) {
  const [response] = (await once(get({ hostname, port, path, headers }), 'response')) as [IncomingMessage];
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

async function ask(
  call: { path: string; input?: unknown },
  at = `${prefix}api`,
  headers: Record<string, string> = { origin },
) {
  const socket = new WebSocket(`ws://${hostname}:${port}${at}`, { headers });
  await once(socket, 'open');
  socket.send(JSON.stringify({ id: 1, method: 'query', params: call }));
  const [answer] = await once(socket, 'message');
  socket.close();
  return JSON.parse(String(answer));
}

const SETTINGS = { path: 'settings.read' };

test('it listens on loopback, and the printed address gives the page and the API', async () => {
  expect(hostname).toBe('127.0.0.1');
  expect(await request(prefix)).toMatchObject({ status: 200, body: 'the page' });
  expect((await ask(SETTINGS)).result.data.config.parallel).toBe(3);
});

test.each([
  ['no token', '/'],
  ['a wrong token', `/${'a'.repeat(prefix.length - 2)}/`],
  ['half of the token', `${prefix.slice(0, 17)}/`],
])('with %s there is neither page nor API', async (_, path) => {
  expect((await request(`${path}index.html`)).status).toBe(403);
  await expect(ask(SETTINGS, `${path}api`)).rejects.toThrow('403');
});

test('each start has a token of its own', async () => {
  await using other = await startWebServer(engine, { port: 0, pages });
  expect(new URL(other.url).pathname).not.toBe(prefix);
});

test('a request under another host name is refused, even with the token', async () => {
  const host = `site.invalid:${port}`;
  expect((await request(prefix, { host })).status).toBe(403);
  await expect(ask(SETTINGS, undefined, { host, origin: `http://${host}` })).rejects.toThrow('403');
  expect((await request(prefix, { host: `localhost:${port}` })).status).toBe(200);
});

test.each(['http://site.invalid', 'http://127.0.0.1:1', 'null'])('a page from %s is refused', async (other) => {
  expect((await request(prefix, { origin: other })).status).toBe(403);
  await expect(ask(SETTINGS, undefined, { origin: other })).rejects.toThrow('403');
});

test('the API needs an origin', () => expect(ask(SETTINGS, undefined, {})).rejects.toThrow('403'));

test.each(['../outside.txt', '%2e%2e/outside.txt', '..%2foutside.txt', '..\\outside.txt', `/${root}/outside.txt`, '%'])(
  'the path %s finds no file',
  async (path) => expect(await request(prefix + path)).toMatchObject({ status: 404, body: '' }),
);

test('pages may load only their own scripts, cannot be framed and do not pass the token on', async () => {
  const { headers } = await request(prefix);
  expect(String(headers['content-security-policy']).split('; ')).toEqual(
    expect.arrayContaining(["default-src 'none'", "script-src 'self'", "connect-src 'self'", "frame-ancestors 'none'"]),
  );
  expect(headers['referrer-policy']).toBe('no-referrer');
  expect(headers['set-cookie']).toBeUndefined();
});

test('a refusal arrives as its text, and bad input names its field, both without a stack', async () => {
  const missing = join(root, 'missing');
  const { error } = await ask({ path: 'projects.open', input: { path: missing } });
  expect(error.message).toBe(`There is no folder or file ${missing}.`);
  expect(error.data.stack).toBeUndefined();
  expect((await ask({ path: 'projects.open', input: { path: 4 } })).error.message).toMatch(/^Path must be text/);
});

test('a port that is taken is refused by number', () =>
  expect(startWebServer(engine, { port: Number(port), pages })).rejects.toThrow(`Port ${port} cannot be used`));
