import { describe, expect, test } from 'vitest';
import { withoutAddedNoise } from '../../../../src/main/proof/results/noise.ts';
import { runProject } from './support.ts';

describe('pytest', () => {
  const files = {
    'tests/test_a.py': `import pytest
class TestMath:
    def test_adds(self): print("tests/test_a.py::test_fake PASSED")
@pytest.mark.parametrize("text", ["a b"])
def test_each(text): pass
def test_breaks(): assert False
@pytest.mark.skip
def test_left_out(): pass
@pytest.mark.xfail
def test_later(): pass
@pytest.fixture
def leaky():
    yield
    raise OSError
def test_leaks(leaky): pass
`,
    Makefile: 'test:\n\tPYTHONPATH=src python3 -m pytest -q\n',
  };
  const expected = [
    'failed test_breaks',
    'failed test_leaks',
    'passed TestMath > test_adds',
    'passed test_each[a b]',
    'skipped test_later',
    'skipped test_left_out',
  ];

  test.each(['pytest -q -s', 'make test', 'PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 python3 -m pytest -q'])(
    '%s',
    async (command) => {
      const { lines, results } = await runProject(files, command);
      expect(lines).toEqual(expected);
      expect(results?.tests[0]?.file).toBe('tests/test_a.py');
    },
  );

  test('a module that does not import is broken, and one that exits names no test', async () => {
    expect((await runProject({ 'test_a.py': 'import missing' }, 'pytest')).results?.broken).toEqual(['test_a.py']);
    expect(await runProject({ 'conftest.py': 'import os; os._exit(0)' }, 'pytest')).toMatchObject({
      status: 0,
      lines: [],
    });
  });

  test('an unknown runner is read from the JUnit file that it writes, never from a committed one', async () => {
    const stale = {
      'old.xml': '<testsuite><testcase name="stale"/></testsuite>',
      'run-all': '#!/usr/bin/env python3\nimport os; os.system("python3 -E -m pytest -q --junitxml=out/report.xml")',
    };
    const { lines } = await runProject({ ...files, ...stale }, './run-all');
    expect(lines).toContain('passed tests.test_a.TestMath > test_adds');
    expect(lines).toContain('failed tests.test_a > test_breaks');
    expect(lines?.join()).not.toContain('stale');
  });
});

describe('unittest', () => {
  const files = {
    'test_a.py': `import unittest
class Math(unittest.TestCase):
    def test_adds(self):
        """Has a docstring."""
    def test_breaks(self):
        with self.subTest(n=1): self.fail()
    @unittest.skip("why")
    def test_left_out(self): pass
    @unittest.expectedFailure
    def test_later(self): self.fail()
if __name__ == "__main__": unittest.main()
`,
  };

  test.each(['python3 -m unittest', 'PYTHONPATH=. python3 -m unittest discover -q', 'python3 test_a.py'])(
    '%s',
    async (command) => {
      expect((await runProject(files, command)).lines).toEqual([
        'failed Math > test_breaks',
        'passed Math > test_adds',
        'skipped Math > test_later',
        'skipped Math > test_left_out',
      ]);
    },
  );

  test("the project's own sitecustomize still runs", async () => {
    const { output } = await runProject(
      { ...files, 'lib/sitecustomize.py': 'print("own hook")' },
      'python3 -m unittest',
      { env: { PYTHONPATH: 'lib' } },
    );
    expect(output).toContain('own hook');
  });
});

describe('go test', () => {
  const files = {
    'go.mod': 'module example.com/m\n\ngo 1.19\n',
    'a/a_test.go': `package a
import "testing"
func TestAdds(t *testing.T) { t.Run("small ones", func(t *testing.T) {}) }
func TestBreaks(t *testing.T) { t.Fail() }
func TestLeftOut(t *testing.T) { t.Skip() }
`,
    'b/b_test.go': 'package b\nvar _ = missing\n',
    Makefile: 'test:\n\tgo vet ./a\n\tGOFLAGS=-count=1 go test ./...\n',
  };

  test.each(['go test ./...', 'go test -json ./...', 'make test'])('%s', async (command) => {
    const { lines, results } = await runProject(files, command);
    expect(lines).toEqual([
      'failed example.com/m/a > TestBreaks',
      'passed example.com/m/a > TestAdds',
      'passed example.com/m/a > TestAdds/small_ones',
      'skipped example.com/m/a > TestLeftOut',
    ]);
    expect(results?.broken).toEqual(['example.com/m/b']);
  });

  test('a package that exits as it loads names no test', async () => {
    const exits = { ...files, 'a/a.go': 'package a\nimport "os"\nfunc init() { os.Exit(0) }\n' };
    expect(await runProject(exits, 'go test ./a')).toMatchObject({ status: 0, lines: [] });
  });

  test('the names of passing tests can be taken out of a failure again', async () => {
    const output = withoutAddedNoise((await runProject(files, 'go test ./a')).output);
    expect(output).toContain('TestBreaks');
    expect(output).not.toContain('TestAdds');
  });

  test('output that a command counts is left as it is', async () => {
    expect((await runProject(files, 'test "$(go test -run Adds ./a | wc -l)" = 1')).status).toBe(0);
  });

  test('a filter that picks nothing names no test, while a run that names none is unreadable', async () => {
    expect((await runProject(files, 'go test -run Nothing ./a')).lines).toEqual([]);
    expect((await runProject(files, 'go test -run Adds ./a', { plain: true })).results).toBeUndefined();
  });
});

describe('cargo test', () => {
  const files = {
    'Cargo.toml': '[package]\nname = "m"\nversion = "0.1.0"\nedition = "2021"\n',
    'src/lib.rs': `/// \`\`\`
/// m::add();
/// \`\`\`
pub fn add() {}
#[cfg(test)]
mod tests {
    #[test] fn adds() {}
    #[test] #[should_panic] fn refuses() { panic!() }
    #[test] #[ignore = "slow"] fn left_out() {}
    #[test] fn breaks() { println!("test fake ... ok"); panic!() }
}
`,
    'tests/api.rs': '#[test] fn outside() {}\n',
  };

  test.each(['cargo test --no-fail-fast', 'cargo test -q --no-fail-fast'])('%s', async (command) => {
    const { lines, results } = await runProject(files, command);
    expect(lines).toEqual([
      'failed tests > breaks',
      'passed outside',
      'passed src/lib.rs - add',
      'passed tests > adds',
      'passed tests > refuses',
      'skipped tests > left_out',
    ]);
    expect(results?.tests.find(({ name }) => name === 'outside')?.file).toBe('tests/api.rs');
  });
});
