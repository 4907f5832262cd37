import { describe, expect, test } from 'vitest';
import { runProject } from './support.ts';

describe('ctest', () => {
  const HEAD = 'cmake_minimum_required(VERSION 3.19)\nenable_testing()\n';
  const files = {
    'CMakeLists.txt': `${HEAD}project(a NONE)\nadd_subdirectory(tests)\n`,
    'tests/CMakeLists.txt': `add_test(NAME "adds up" COMMAND true)
add_test(NAME breaks COMMAND false)
add_test(NAME crashes COMMAND sh -c "kill -SEGV $$")
add_test(NAME unbuilt COMMAND missing)
add_test(NAME skips COMMAND sh -c "exit 77")
add_test(NAME off COMMAND true)
add_test(NAME later COMMAND false)
set_tests_properties(skips PROPERTIES SKIP_RETURN_CODE 77)
set_tests_properties(off PROPERTIES DISABLED 1)
set_tests_properties(later PROPERTIES WILL_FAIL TRUE)
`,
  };
  const CONFIGURE = 'cmake -S . -B build >/dev/null';

  test.each(['ctest --test-dir build -j2 --output-on-failure', 'cd build && ctest -Q', 'cmake --build build -t test'])(
    '%s',
    async (command) => {
      expect((await runProject(files, `${CONFIGURE} && ${command}`)).lines).toEqual([
        'failed breaks',
        'failed crashes',
        'failed unbuilt',
        'passed adds up',
        'skipped later',
        'skipped off',
        'skipped skips',
      ]);
    },
  );

  test('a test that does not compile is broken, and a filter may pick nothing', async () => {
    const uncompiled = {
      'CMakeLists.txt': `${HEAD}project(a C)\nadd_executable(a a.c)\n`,
      'a.c': 'int main() { oops; }',
    };
    const { results } = await runProject(uncompiled, `${CONFIGURE} && cmake --build build && ctest --test-dir build`);
    expect(results).toEqual({ runner: 'ctest', tests: [], broken: ['a.c'] });
    expect((await runProject(files, `${CONFIGURE} && ctest --test-dir build -R nothing`)).lines).toEqual([]);
  });
});

describe('bats', () => {
  const files = {
    'test/a.bats': '@test "adds" { true; }\n@test "breaks" { false; }\n@test "left out" { skip why; }\n',
  };

  test.each([
    ['bats test', 'test/a.bats'],
    ['bats --timing test > out.txt', 'test/a.bats'],
    ['bats --tap test', undefined],
  ])('%s', async (command, file) => {
    const { lines, results, status } = await runProject(files, command);
    expect(lines).toEqual(['failed breaks', 'passed adds', 'skipped left out']);
    expect([status, results?.broken, results?.tests[0]?.file]).toEqual([1, [], file]);
  });

  test('its output stays as it is, a file that does not parse is broken, and a filter may pick nothing', async () => {
    const both = { ...files, 'test/b.bats': '@test "x" { if; }\n' };
    const [hooked, plain] = [
      await runProject(files, 'bats test'),
      await runProject(files, 'bats test', { plain: true }),
    ];
    expect(hooked.output).toBe(plain.output);
    expect((await runProject(both, 'bats test')).results?.broken).toEqual(['test/b.bats']);
    expect((await runProject(files, 'bats -f nothing test')).lines).toEqual([]);
  });
});
