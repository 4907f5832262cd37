import { expect, test } from 'vitest';
import { writeTree } from '../../../src/main/proof/write-tree.ts';
import { listEntries } from '../../../src/main/workspace/git/objects.ts';
import { doing } from './cases/projects.ts';
import { openScenario } from './scenario.ts';

test('written trees keep the other files, and give links and scripts their modes', async () => {
  await using scenario = await openScenario(doing({ files: { kept: '', gone: '' }, criteria: ['false'] }, {}));
  const { baseline, workspace } = scenario.ctx;
  const files = [
    { path: 'gone', content: null },
    { path: 'link', content: 'kept', isLink: true },
    { path: 'run', content: '#!/bin/sh\n' },
  ];

  const trees = await Promise.all(Array.from({ length: 8 }, () => writeTree(workspace.repo, baseline, files)));

  for (const tree of trees) {
    const modes = [...(await listEntries(workspace.repo, tree))].map(([path, { mode }]) => `${path} ${mode}`);
    expect(modes).toEqual(['kept 100644', 'link 120000', 'run 100755']);
  }
});
