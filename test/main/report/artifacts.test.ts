import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readImage } from '../../../src/main/report/artifacts.ts';
import { runPaths } from '../../../src/main/store/paths.ts';

const home = mkdtempSync(join(tmpdir(), 'goalpost-'));
afterAll(() => rmSync(home, { recursive: true }));

const { artifacts, root } = runPaths(home, 'run');
mkdirSync(join(artifacts, 'walk'), { recursive: true });
mkdirSync(`${artifacts}-other`);
writeFileSync(join(artifacts, 'walk', '1.png'), 'picture');
writeFileSync(join(artifacts, 'notes.txt'), 'words');
writeFileSync(join(root, 'outside.png'), 'private');
writeFileSync(join(`${artifacts}-other`, '1.png'), 'private');
symlinkSync(join(root, 'outside.png'), join(artifacts, 'link.png'));

test('an image among the artifacts is given as a data URL', async () => {
  expect(await readImage(home, 'run', 'walk/1.png')).toBe(`data:image/png;base64,${btoa('picture')}`);
});

test.each([
  '../outside.png',
  '../artifacts-other/1.png',
  join(root, 'outside.png'),
  'link.png',
  'notes.txt',
  'gone.png',
])('%s is refused', (file) => expect(readImage(home, 'run', file)).rejects.toThrow('This run has no image'));
