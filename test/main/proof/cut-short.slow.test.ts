import { expect, test } from 'vitest';
import { play } from './scenario.ts';

const counter = (first: string) => ({
  'count.go': `package count\n\nfunc ${first}() int { return 1 }\n\nfunc Last() int { return 9 }\n`,
  'count_test.go': `package count

import "testing"

func TestFirst(t *testing.T) { if ${first}() != 1 { t.Fatal("not 1") } }

func TestLast(t *testing.T) { if Last() != 9 { t.Fatal("not 9") } }
`,
});

test('a test that only shares a file with one that no longer compiles is held, but not called changed', async () => {
  const { end, proofs } = await play({
    files: { 'go.mod': 'module count\n\ngo 1.19\n', ...counter('First') },
    gates: [{ id: 'tests', run: 'go test ./...' }],
    criteria: ['grep -q Start count.go'],
    work: [{ write: counter('Start') }],
  });

  expect(end).toBe('waits');
  const listed = proofs[1]?.testChanges.map(({ test, change, excuse }) => `${test}: ${change}, ${excuse}`);
  expect(listed?.sort()).toEqual(['count > TestFirst: changed, person', 'count > TestLast: cut-short, person']);
});
