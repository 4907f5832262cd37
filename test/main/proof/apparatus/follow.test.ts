import fc from 'fast-check';
import { expect, test } from 'vitest';
import { followCommand } from '../../../../src/main/proof/apparatus/follow.ts';
import { type Files, manifest, treeOf } from './support.ts';

const follow = (command: string, files: Files = {}, subfolder = '') => followCommand(treeOf(files), command, subfolder);
const leavesOf = async (command: string, files: Files = {}) =>
  (await follow(command, files)).leaves.map(({ cwd, argv }) => `${cwd && `${cwd}: `}${argv.join(' ')}`);

const workspace = {
  'package.json': manifest({
    pretest: 'eslint .',
    test: 'jest',
    'check:a': 'tsc',
    'check:b': 'knip',
    loop: 'npm run loop',
  }),
  'packages/a/package.json': manifest({ test: 'mocha' }, { name: '@x/a' }),
  'packages/b/package.json': manifest({ test: 'ava' }, { name: '@x/b' }),
};

test.each([
  ['npm test -- -t "two words"', ['eslint .', 'jest -t two words']],
  ['npm run -s check:a --if-present', ['tsc']],
  ['yarn check:a --noEmit', ['tsc --noEmit']],
  ['bun run check:b', ['knip']],
  ['node --run check:b', ['knip']],
  ['pnpm vitest run', ['vitest run']],
  ['pnpm exec vitest run', ['vitest run']],
  ['run-s "check:*"', ['tsc', 'knip']],
  ['concurrently -n a,b "npm:check:*" "tape t.js"', ['tsc', 'knip', 'tape t.js']],
  ['npm test --workspaces', ['packages/a: mocha', 'packages/b: ava']],
  ['npm test -w packages/a', ['packages/a: mocha']],
  ['pnpm --filter @x/b test', ['packages/b: ava']],
  ['pnpm -r test', ['packages/a: mocha', 'packages/b: ava']],
  ['yarn workspace @x/a test', ['packages/a: mocha']],
  ['turbo run test', ['packages/a: mocha', 'packages/b: ava']],
  ['(cd packages/a && npm t); npm --prefix packages/b test; ls', ['packages/a: mocha', 'packages/b: ava', 'ls']],
  ['npm run loop', []],
  ['A="x y"; for f in a/*.sh; do sh $f "$A" > log b; done', ['sh a/*.sh x y b']],
  ['cat <<END | node a.js\n$(ls)\njest\nEND', ['cat', 'node a.js', 'ls']],
  ['case $1 in a) jest;; esac; [ -f "a b" ] && f() { ava; }; f', ['jest', '[ -f a b', 'ava']],
  [`A=1 B=2; pytest -k a\\ b {a,b}.py x[1] "\${C:-d}" $A$B "\\$A" a=b`, ['pytest -k a b {a,b}.py x[1] d 12 $A a=b']],
  ['jest && \\\n  ava # mocha', ['jest', 'ava']],
  ['CI=1 timeout 60 npx -y cross-env A=b c8 -r text mocha', ['mocha']],
  ['uv run --with x python3 -W error -m coverage run -m pytest', ['pytest']],
  ['bash -euc "if true; then go test ./...; fi" # jest', ['true', 'go test ./...']],
  ['node -e "a\nb; c" 2>&1', ['node -e a\nb; c']],
])('%s', async (command, leaves) => {
  expect(await leavesOf(command, workspace)).toEqual(leaves);
});

test('make targets are followed through prerequisites, variables, includes and sub-makes', async () => {
  const files = {
    Makefile:
      'include vars.mk\n.PHONY: check\ncheck: lint\n\t@cd api && $(PYTEST) \\\n\t  tests\n\t-$(MAKE) -C web\nlint: ; ruff check\ndocs:\n\tmkdocs build\n',
    'vars.mk': 'PYTEST ?= python -m pytest\r\nPYTEST += -q\r\n',
    'web/Makefile': '\uFEFFall:\n\tgo test ./...\n',
  };
  expect(await leavesOf('make -j 4 check', files)).toEqual([
    'ruff check',
    'api: pytest -q tests',
    'web: go test ./...',
  ]);
});

test('just recipes and tox environments are followed', async () => {
  const files = {
    justfile:
      'dir := "tests"\n\n[private]\nlint:\n    ruff check\n\ntest *args: lint\n    @tox -e py -- {{dir}} {{args}}\n',
    'tox.ini':
      '[tox]\nenvlist = py, docs\n[testenv]\ncommands =\n    pytest {posargs:-x}\n[testenv:docs]\ncommands = mkdocs build\n',
  };
  expect(await leavesOf('just test', files)).toEqual(['ruff check', 'pytest tests']);
  expect(await leavesOf('tox', files)).toEqual(['pytest -x', 'mkdocs build']);
});

test('shell scripts are followed with their own folder, variables and arguments', async () => {
  const files = {
    'ci/test':
      '#!/usr/bin/env bash\nHERE="$(cd "$(dirname "$0")" && pwd)"\n. "$HERE/env.sh"\ncd "$(dirname "$0")/../app"\ncat <<END\njest\nEND\nRUN="python3 -m pytest"\n$RUN "$@"\n',
    'ci/env.sh': 'export A=1\n',
  };
  expect(await follow('./ci/test -k slug unit', files)).toMatchObject({
    scripts: ['ci/test', 'ci/env.sh'],
    runners: ['pytest'],
    named: ['app/unit'],
    selectors: ['slug'],
  });
});

test.each([
  [
    'node --import ./setup.js --test test/*.test.js',
    { runners: ['node:test'], named: ['app/test/*.test.js'], configs: ['app/setup.js'] },
  ],
  [
    'node --experimental-vm-modules node_modules/jest/bin/jest.js a.test.js',
    { runners: ['jest'], named: ['app/a.test.js'], scripts: [] },
  ],
  ['pytest --cov src tests/test_a.py::Case::test_b', { named: ['app/tests/test_a.py'], selectors: ['test_b'] }],
  [
    'python -m unittest tests.test_a.Case.test_b',
    { runners: ['unittest'], named: ['app/tests/test_a.py'], selectors: ['test_b'] },
  ],
  ['go test -run TestSlug ./text/...', { named: ['app/text'], selectors: ['TestSlug'] }],
  ['cargo test -p core slug -- --exact', { runners: ['cargo test'], named: [], selectors: ['slug'] }],
  ['./gradlew test && mvn -q compile', { runners: ['gradle'] }],
  ['nyc tape test.js && cargo clippy', { runners: ['tape'], linters: ['nyc', 'cargo clippy'] }],
  ['node cli.js --test', { runners: [], scripts: ['app/cli.js'] }],
  ['vitest --version', { runners: [] }],
])('%s names what it runs', async (command, facts) => {
  expect(await follow(command, { 'app/setup.js': '' }, 'app')).toMatchObject(facts);
});

test.each([
  ['go test | grep ok', true],
  ['go test > log', true],
  ['x=$(go test)', true],
  ['go test 2>&1 | tee log', false],
  ['go test >/dev/null || echo no', false],
])('whether %s is captured', async (command, captured) => {
  expect((await follow(command)).leaves[0]?.captured).toBe(captured);
});

test('a quote that is never closed does not stall it', async () => {
  expect((await follow(`jest; echo "${'$(a) `b` '.repeat(200)}`)).runners).toEqual(['jest']);
});

test('no command or project file makes it throw', async () => {
  const pieces = fc.constantFrom(
    ...'npm|run|test|make|just|tox|sh|a.sh|-w|--|cd|..|/|$(|)|(|"|\'|`|\\|\n|\t|:|=|{|[|*|!|<<|$A|&&|run-s|pytest'.split(
      '|',
    ),
  );
  const text = fc.array(fc.tuple(pieces, fc.constantFrom(' ', ''))).map((parts) => parts.flat().join(''));
  const property = fc.asyncProperty(text, text, async (command, inner) => {
    const files = {
      ...workspace,
      'package.json': manifest({ test: inner }),
      Makefile: inner,
      justfile: inner,
      'tox.ini': inner,
      'a.sh': inner,
    };
    expect((await follow(command, files)).leaves).toBeInstanceOf(Array);
  });
  await fc.assert(property, { seed: 3, numRuns: 400 });
});
