import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { CONTENT_POLICY } from '../../shared/content-policy.ts';

/** A scheme of its own, since a page from `file:` can read every file. */
export const PAGE_SCHEME = 'goalpost';
export const PAGE_URL = `${PAGE_SCHEME}://app/`;

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

/** The interface itself, at any of its routes. */
export const isOwnPage = (url: string): boolean => url.split(/[?#]/)[0] === PAGE_URL;

/** What may go to the system's browser. Any other scheme could start a program. */
export const isWebLink = (url: string): boolean => /^https?:$/.test(URL.parse(url)?.protocol ?? '');

/** Answers with a file of the built interface in `pages`, and with no other. */
export async function answerPageRequest(pages: string, url: string): Promise<Response> {
  const name = isOwnPage(url) ? 'index.html' : url.startsWith(PAGE_URL) ? url.slice(PAGE_URL.length) : '';
  const type = /^(assets\/)?[\w-][\w.-]*$/.test(name) ? TYPES[extname(name)] : undefined;
  const content = type && (await readFile(join(pages, name)).catch(() => undefined));
  if (!content) return new Response(null, { status: 404 });
  return new Response(content, {
    headers: { 'Content-Type': type, 'Content-Security-Policy': CONTENT_POLICY, 'X-Content-Type-Options': 'nosniff' },
  });
}
