import { expect, test } from 'vitest';
import type { Files } from '../apparatus/support.ts';
import { runProject } from './support.ts';

const python = (body: string) => ({
  'test_a.py': `import os, unittest\nclass A(unittest.TestCase):\n  def test_a(self): pass\n  def test_b(self): ${body}\n`,
});

test.each<[string, string, (body: string) => Files]>([
  ['python3 -m unittest', 'os._exit(0)', python],
  [
    'pytest',
    'pytest.exit("enough", 0)',
    (body) => ({ 'test_a.py': `import pytest\ndef test_a(): pass\ndef test_b(): ${body}\n` }),
  ],
  ['npx mocha a.js', 'process.exit(0)', (body) => ({ 'a.js': `it('a', () => {}); it('b', () => { ${body} });` })],
  ['sh a.sh', 'exit', (body) => ({ 'a.sh': `echo 1..2; echo ok 1 a; ${body}; echo ok 2 b` })],
  [
    'go test',
    'syscall.Exit(0)',
    (body) => ({
      'go.mod': 'module a\n',
      'a_test.go': `package a\nimport ("syscall"; "testing")\nfunc TestA(t *testing.T) { syscall.Getpid() }\nfunc TestB(t *testing.T) { ${body} }\n`,
    }),
  ],
  [
    'cargo test -- --test-threads 1',
    'std::process::exit(0)',
    (body) => ({
      'Cargo.toml': '[package]\nname = "a"\nversion = "0.1.0"\n',
      'src/lib.rs': `#[test] fn a() {}\n#[test] fn b() { ${body}; }\n`,
    }),
  ],
])('%s is broken when a test calls %s, and only then', async (command, exit, filesWith) => {
  const halfway = await runProject(filesWith(exit), command, { runners: true });
  const whole = await runProject(
    filesWith(command.startsWith('sh') ? ':' : command.startsWith('go') ? '' : '1'),
    command,
    { runners: true },
  );
  expect([halfway.status, halfway.results?.broken.length]).toEqual([0, 1]);
  expect([whole.status, whole.results?.broken, whole.lines?.length]).toEqual([0, [], 2]);
});
