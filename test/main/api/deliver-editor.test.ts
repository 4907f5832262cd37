import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { openInEditor } from '../../../src/main/api/routers/deliver-editor.ts';
import { createBench, writeFiles } from '../../support/bench.ts';

test('the configured editor gets its own options, and the folder as one argument', async () => {
  using bench = createBench();
  const [editor, told] = [join(bench.root, 'editor.sh'), join(bench.root, 'told')];
  writeFiles(bench.root, { 'editor.sh': `printf '%s\\n' "$@" > '${told}'` });
  writeFiles(bench.home, { 'config.yaml': `editor: sh '${editor}' --wait` });
  const folder = join(bench.root, 'my "café" $(project); 2');

  await openInEditor(bench, folder);

  await vi.waitFor(() => expect(readFileSync(told, 'utf8')).toBe(`--wait\n${folder}\n`), { timeout: 60_000 });
});
