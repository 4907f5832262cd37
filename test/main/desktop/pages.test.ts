import { join } from 'node:path';
import { expect, test } from 'vitest';
import { answerPageRequest, isOwnPage, isWebLink, PAGE_URL } from '../../../src/main/desktop/pages.ts';
import { CONTENT_POLICY } from '../../../src/shared/content-policy.ts';
import { createFolder } from '../../support/folder.ts';

const files = { 'pages/index.html': '<p>é</p>', 'pages/assets/index-a_1.js': 'run()', 'beside.js': 'private' };

test('the page comes with the content policy, at any route, and its scripts with their type', async () => {
  using folder = createFolder(files);
  const page = await answerPageRequest(join(folder.path, 'pages'), `${PAGE_URL}#/run/a`);
  const script = await answerPageRequest(join(folder.path, 'pages'), `${PAGE_URL}assets/index-a_1.js`);

  expect([await page.text(), page.headers.get('Content-Security-Policy')]).toEqual(['<p>é</p>', CONTENT_POLICY]);
  expect([await script.text(), script.headers.get('Content-Type')]).toEqual([
    'run()',
    'text/javascript; charset=utf-8',
  ]);
});

test('nothing outside the built interface is served', async () => {
  using folder = createFolder(files);
  const names = ['../beside.js', 'assets/../../beside.js', '..%2Fbeside.js', '..\\beside.js', 'assets/missing.js'];
  for (const url of [...names.map((name) => PAGE_URL + name), 'goalpost://other/index.html']) {
    expect((await answerPageRequest(join(folder.path, 'pages'), url)).status, url).toBe(404);
  }
});

test.each([
  [`${PAGE_URL}#/settings`, true, false],
  [`${PAGE_URL}?task=T1#/run/a`, true, false],
  [`${PAGE_URL}assets/logo.svg`, false, false],
  ['goalpost://app.example.com/', false, false],
  ['http://localhost:3000/#goalpost://app/', false, true],
  ['https://example.com/', false, true],
  ['file:///projects/run.sh', false, false],
  ['not an address', false, false],
])('%s: own page %s, web link %s', (url, own, web) => {
  expect([isOwnPage(url), isWebLink(url)]).toEqual([own, web]);
});
