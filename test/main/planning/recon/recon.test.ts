import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { openFolder } from '../../../../src/main/languages/common/folder.ts';
import { recon as pythonCommands } from '../../../../src/main/languages/python/recon.ts';
import { recon } from '../../../../src/main/planning/recon/recon.ts';
import { isAllowed, proposeRecipe } from '../../../../src/shared/planning/gates.ts';
import { asOnWindows, folderWith } from '../folder.ts';

type Files = Parameters<typeof folderWith>[0];

function reconOf(files: Files, subfolder = '', root = folderWith(files)) {
  execFileSync('git', ['init', '-q'], { cwd: root });
  const identity = { name: 'Test', email: 'test@example.com' };
  const folder = join(root, subfolder);
  return recon({ folder, root, subfolder, gitCommonDir: join(root, '.git'), uncommitted: [], identity, notices: [] });
}

/** The expectations here are spelt for Linux and macOS. */
const asOnUnix = (run: string) =>
  process.platform === 'win32'
    ? run
        .replace(/^python /, 'python3 ')
        .replaceAll('Scripts/python -m pip', 'bin/pip')
        .replaceAll('Scripts/', 'bin/')
    : run;
const commandsOf = async (files: Files, subfolder?: string) =>
  (await reconOf(files, subfolder)).commands.map(({ purpose, run }) => `${purpose}: ${asOnUnix(run)}`);
const scripts = (entries: object, rest: object = {}) => ({ 'package.json': { scripts: entries, ...rest } });
const workflow = (...steps: object[]) => ({ '.github/workflows/ci.yml': { on: 'push', jobs: { check: { steps } } } });
const DEPENDS = { devDependencies: { left: '1' } };

describe('Node', () => {
  test.each<[string, object, string[]]>([
    ['a plain script', { test: 'node --test' }, ['test: npm test']],
    ["npm's placeholder", { test: 'echo "Error: no test specified" && exit 1' }, []],
    ['a script that only prints', { test: 'echo none yet' }, []],
    ['lint && test', { test: 'xo && ava' }, ['lint: npx --no-install xo', 'test: npx --no-install ava']],
    [
      'scripts that call scripts',
      { test: 'run-s lint unit', lint: 'eslint .', unit: 'mocha' },
      ['lint: npm run lint', 'test: npm run unit'],
    ],
    [
      'a pretest',
      { pretest: 'npm run lint', test: 'jest', lint: 'eslint .' },
      ['lint: npm run lint', 'test: npx --no-install jest'],
    ],
    [
      'a lint script of its own before the tests',
      { test: 'node scripts/lint.js && node --test' },
      ['lint: node scripts/lint.js', 'test: node --test'],
    ],
    [
      'a build that formats afterwards',
      { build: 'node make.js', postbuild: 'prettier --write .' },
      ['build: node make.js', 'lint: npx --no-install prettier --check .'],
    ],
    ['a build that the tests need', { test: 'tsc && node --test dist' }, ['test: npm test']],
    ['a step that changes folder', { test: 'cd app && jest' }, ['test: npm test']],
    ['&& inside quotes', { test: 'node -e "a && b"' }, ['test: npm test']],
    ['a watch mode', { test: 'NODE_ENV=test jest --watchAll' }, ['test: NODE_ENV=test npx --no-install jest']],
    ['a watcher beside a script for CI', { test: 'nodemon t.js', 'test:ci': 'node t.js' }, ['test: npm run test:ci']],
    [
      'fixers',
      { lint: 'eslint --fix . && prettier --write .' },
      ['lint: npx --no-install eslint .', 'lint: npx --no-install prettier --check .'],
    ],
    [
      'a linter that the tests run after a build',
      { test: 'npm run build && npm run lint && tap', build: 'node make.js', lint: 'standard' },
      ['build: npm run build', 'lint: npm run build && npm run lint', 'test: npm run build && npx --no-install tap'],
    ],
    [
      'a check of types that the tests run after a build',
      { test: 'node make.js && npm run typecheck && tap', typecheck: 'tsc --noEmit' },
      ['lint: node make.js && npm run typecheck', 'test: node make.js && npx --no-install tap'],
    ],
    [
      'an unknown check before a linter that has a script',
      { test: 'tap && spell && eslint .', lint: 'eslint .' },
      ['test: npx --no-install tap', 'lint: npx --no-install spell && npx --no-install eslint .'],
    ],
    [
      'a build with checks in its middle',
      {
        build: 'tsc && npm run check-types && npm run build:types',
        'check-types': 'tsd && attw',
        'build:types': 'dts',
      },
      ['build: npm run build', 'lint: npx --no-install tsd', 'lint: npx --no-install attw'],
    ],
    [
      'a build that a linter needs',
      { lint: 'npm run build && eslint .', build: 'tsc' },
      ['build: npm run build', 'lint: npm run lint'],
    ],
    [
      'one script under several variables',
      { test: 'cross-env TZ=Asia/Tokyo npm run unit && TZ=UTC npm run unit', unit: 'jest' },
      ['test: TZ=Asia/Tokyo npm run unit', 'test: TZ=UTC npm run unit'],
    ],
    [
      'a fixer behind a variable',
      { test: 'FORCE_COLOR=1 npm run style && jest', style: 'eslint --fix .' },
      ['lint: FORCE_COLOR=1 npx --no-install eslint .', 'test: npx --no-install jest'],
    ],
    ...['npm audit', `npx npm@'>= 10.2' audit --production`, 'aud --production', 'snyk test'].map(
      (posttest): [string, object, string[]] => [
        posttest,
        { test: 'tape t.js', posttest },
        ['test: npx --no-install tape t.js'],
      ],
    ),
    ['an audit that cannot be taken out', { test: 'jest && (npm audit || true)' }, ['test: npm test']],
    [
      'the same tests on two builds',
      { test: 'run-s test:*', 'test:cjs': 'tsc -p cjs && mocha', 'test:esm': 'tsc -p esm && mocha' },
      ['test: npm run test:cjs', 'test: npm run test:esm'],
    ],
    [
      'tests that another script runs unprepared',
      { check: 'eslint . && jest', pretest: 'node gen.js', test: 'jest' },
      ['test: npm test', 'lint: npx --no-install eslint .'],
    ],
    ['tests under two names', { test: 'node test/run.js', check: 'node test/run.js' }, ['test: npm test']],
    [
      'a variable that a step reads',
      { test: 'DB=sqlite npm run unit', unit: 'eslint . && mocha test/$DB' },
      ['lint: DB=sqlite npx --no-install eslint .', 'test: (export DB=sqlite && npx --no-install mocha test/$DB)'],
    ],
    ['tests of an audit', { test: 'jest audit' }, ['test: npm test']],
    ['an unknown fixer', { lint: 'tidy --fix' }, []],
    ['scripts that call each other', { test: 'npm run a', a: 'npm test' }, []],
  ])('%s', async (_, entries, expected) => {
    expect(await commandsOf(scripts(entries))).toEqual(expected);
  });

  test.each<[Files, string, string]>([
    [{ 'package-lock.json': '' }, 'npm ci', 'npm test'],
    [{}, 'npm install --no-package-lock', 'npm test'],
    [{ 'pnpm-lock.yaml': '' }, 'pnpm install --frozen-lockfile', 'pnpm test'],
    [{ 'yarn.lock': '' }, 'yarn install --frozen-lockfile', 'yarn test'],
    [{ 'yarn.lock': '', '.yarnrc.yml': '' }, 'yarn install --immutable', 'yarn test'],
    [{ 'bun.lock': '' }, 'bun install --frozen-lockfile', 'bun run test'],
  ])('the package manager follows from %j', async (files, install, run) => {
    expect(await commandsOf({ ...scripts({ test: 'jest' }, DEPENDS), ...files })).toEqual([
      `install: ${install}`,
      `test: ${run}`,
    ]);
  });

  test("a compiler in the build does not stand for CI's check of types", async () => {
    const files = {
      ...scripts({ build: 'tsc -p build.json', 'lint:types': 'tsc --noEmit' }),
      ...workflow({ run: 'npm run lint:types' }),
    };
    expect(await commandsOf(files)).toEqual(['build: npm run build', 'lint: npm run lint:types']);
  });

  const monorepo = {
    ...scripts({ lint: 'pnpm -r lint' }),
    'pnpm-workspace.yaml': '',
    'pnpm-lock.yaml': '',
    'packages/my app/package.json': { scripts: { test: 'vitest run', lint: 'eslint --fix .' } },
    'examples/demo/package.json': { scripts: { test: 'jest' } },
  };

  test("a monorepo gets its packages' commands, and no fixer through the root's script", async () => {
    expect(await commandsOf(monorepo)).toEqual([
      'install: pnpm install --frozen-lockfile',
      "test: cd 'packages/my app' && pnpm test",
      "lint: cd 'packages/my app' && pnpm exec eslint .",
    ]);
  });

  test('a package of a monorepo installs from the root', async () => {
    expect(await commandsOf(monorepo, 'packages/my app')).toEqual([
      'install: cd ../.. && pnpm install --frozen-lockfile',
      'test: pnpm test',
      'lint: pnpm exec eslint .',
    ]);
  });

  test('many packages share one command', async () => {
    const packages = [...'abcdefg'].map((name) => [`packages/${name}/package.json`, { scripts: { test: 'jest' } }]);
    const files = { ...scripts({}, { workspaces: ['packages/*'] }), ...Object.fromEntries(packages) };
    expect(await commandsOf(files)).toContain('test: npm run test --workspaces --if-present');
  });

  test('a manifest saved on Windows is read, and a broken one is passed over', async () => {
    expect(await commandsOf({ 'package.json': asOnWindows('{\n"scripts": {"test": "jest"}}') })).toEqual([
      'test: npm test',
    ]);
    expect(await commandsOf({ 'package.json': '{"scripts":' })).toEqual([]);
  });
});

test.each<[string, Files, string[]]>([
  [
    'uv',
    {
      'pyproject.toml': '[dependency-groups]\ndev = ["pytest", "ruff"]\n[tool.ruff]\n',
      'uv.lock': '',
      'tests/test_a.py': '',
    },
    ['install: uv sync --locked', 'test: uv run pytest', 'lint: uv run ruff check .'],
  ],
  [
    'requirements beside the tests',
    { 'setup.py': '', 'tests/requirements.txt': 'pytest-cov\n', '.pytest.ini': '', 'tests/test_a.py': '' },
    [
      "install: python3 -m venv .venv && echo '*' > .venv/.gitignore && .venv/bin/pip install -e . -r tests/requirements.txt",
      'test: .venv/bin/python -m pytest',
    ],
  ],
  [
    'pip',
    { 'requirements.txt': 'flask\n', 'tests/test_a.py': 'def test_a(): pass\n' },
    [
      "install: python3 -m venv .venv && echo '*' > .venv/.gitignore && .venv/bin/pip install -r requirements.txt pytest",
      'test: .venv/bin/python -m pytest',
    ],
  ],
  [
    'a package that depends on nothing',
    { 'pyproject.toml': '[project]\nname = "a"\ndependencies = []\n', 'test_a.py': 'def test_a(): pass\n' },
    [
      "install: python3 -m venv --system-site-packages .venv && echo '*' > .venv/.gitignore && .venv/bin/pip install pytest",
      'test: .venv/bin/python -m pytest',
    ],
  ],
  [
    'a package under src',
    { 'pyproject.toml': '[project]\nname = "a"\n', 'src/a.py': '' },
    ["install: python3 -m venv .venv && echo '*' > .venv/.gitignore && .venv/bin/pip install -e ."],
  ],
  ['unittest', { 'tests/test_a.py': 'import unittest\n' }, ['test: python3 -m unittest discover -s tests']],
  [
    'Go',
    { 'go.mod': '', Makefile: 'test:\n\tgo test .\n' },
    ['build: go build ./...', 'test: go test ./...', 'lint: go vet ./...'],
  ],
  ['Rust', { 'Cargo.toml': '[workspace]\n', 'core/Cargo.toml': '' }, ['test: cargo test --workspace']],
  ['Maven', { 'pom.xml': '', mvnw: '', 'core/pom.xml': '' }, ['test: ./mvnw -B test']],
  [
    'Gradle',
    { 'settings.gradle.kts': '', gradlew: '' },
    ['install: ./gradlew --no-daemon dependencies', 'test: ./gradlew --no-daemon test'],
  ],
  ['Ruby', { Gemfile: "gem 'rspec'", 'spec/a_spec.rb': '' }, ['install: bundle install', 'test: bundle exec rspec']],
  ['Rake without Bundler', { Rakefile: 'Rake::TestTask.new', 'test/a_test.rb': '' }, ['test: rake test']],
  ['RSpec without Bundler', { '.rspec': '', 'spec/a_spec.rb': '' }, ['test: rspec']],
  [
    'minitest without a task',
    { Gemfile: '', 'test/a_test.rb': '' },
    ['install: bundle install', expect.stringMatching(/^test: bundle exec ruby -Ilib -Itest -e /)],
  ],
  ['PHPUnit without Composer', { 'phpunit.xml.dist': '' }, ['test: phpunit']],
  [
    'PHPUnit without settings',
    { 'composer.json': { 'require-dev': { 'phpunit/phpunit': '9' } }, 'tests/ATest.php': '' },
    ['install: composer install --no-interaction', 'test: vendor/bin/phpunit tests'],
  ],
  ['bats', { 'test/a.bats': '', 'test/cli/b.bats': '', 'test/bats/test/own.bats': '' }, ['test: bats test test/cli']],
  ['bats behind make', { 'test/a.bats': '', Makefile: 'test:\n\tbats test\n' }, ['test: make test']],
  [
    'make',
    { Makefile: 'CC := cc\nall: app\n\ncheck: all\n\t./app\nlint: tidy\ntidy:\n\tsed -i s/a/b/ *.c\n' },
    ['build: make all', 'test: make check'],
  ],
  [
    'a make target that lints before it tests',
    { Makefile: 'test: lint app\n\t./app\nlint:\n\t./tidy\n' },
    ['test: make -o lint test', 'lint: make lint'],
  ],
  ['node:test with no script', { 'test/a.test.js': "require('node:test');" }, ['test: node --test']],
  [
    'CMake, beside a build for another platform',
    { 'CMakeLists.txt': 'enable_testing()', 'test/CMakeLists.txt': '', 'support/build.gradle': '' },
    [
      "test: cmake -B .build && echo '*' > .build/.gitignore && cmake --build .build && ctest --test-dir .build --output-on-failure",
    ],
  ],
  [
    'CMake whose tests are off unless asked for',
    {
      'CMakeLists.txt':
        'option(APP_BUILD_SLOW_TESTS "Slow" OFF)\noption(APP_BUILD_TESTS "Tests" OFF)\nif(APP_BUILD_TESTS)\n  enable_testing()\nendif()',
    },
    [expect.stringMatching(/^test: cmake -B \.build -DAPP_BUILD_TESTS=ON && /)],
  ],
  [
    '.NET',
    {
      'Shop.sln': '',
      'src/Shop/Shop.csproj': '',
      'test/Shop.Tests/Shop.Tests.csproj': '',
      ...workflow({ run: 'dotnet format' }),
    },
    ['install: dotnet restore', 'test: dotnet test', 'lint: dotnet format --verify-no-changes'],
  ],
  [
    '.NET with a project beside its solution, and no tests',
    { 'My Shop.sln': '', 'Shop.csproj': '' },
    ["install: dotnet restore 'My Shop.sln'", "build: dotnet build 'My Shop.sln'"],
  ],
  [
    'PHP, with a linter behind a script and one that the project does not install',
    {
      'composer.json': {
        'require-dev': { 'phpstan/phpstan': '2' },
        scripts: { types: '@php vendor/bin/phpstan analyse' },
      },
      'phpunit.xml': '',
      'tests/Pest.php': '',
      ...workflow({ run: 'composer types' }, { run: 'phpcs src' }),
    },
    ['install: composer install --no-interaction', 'test: vendor/bin/pest', 'lint: vendor/bin/phpstan analyse'],
  ],
  [
    'Elixir',
    { 'mix.exs': '', ...workflow({ run: 'mix format --check-formatted' }) },
    ['install: mix deps.get', 'test: mix test', 'lint: mix format --check-formatted'],
  ],
  [
    "Gradle's linters",
    { 'build.gradle': '', gradlew: '', ...workflow({ run: './gradlew build --scan' }) },
    [
      'install: ./gradlew --no-daemon dependencies',
      'test: ./gradlew --no-daemon test',
      'lint: ./gradlew --no-daemon check -x test',
    ],
  ],
  [
    'uv with every extra, and a linter behind a make target',
    {
      'pyproject.toml': '[dependency-groups]\ntyping = ["mypy"]\n',
      'uv.lock': '',
      Makefile: 'code = app\ntypes:\n\tuv run mypy $(code)\n',
      ...workflow({ run: 'uv sync --all-extras' }, { run: 'make types' }),
    },
    ['install: uv sync --locked --group typing --all-extras', 'lint: uv run mypy app'],
  ],
  [
    'CMake whose tests depend on other options',
    { 'CMakeLists.txt': 'include(CTest)\ncmake_dependent_option(APP_TESTS\n "Tests" OFF\n "BUILD_TESTING" OFF)' },
    [expect.stringMatching(/^test: cmake -B \.build -DAPP_TESTS=ON && /)],
  ],
  [
    'Kotlin Multiplatform',
    { 'build.gradle.kts': '', 'core/src/commonMain/A.kt': '', ...workflow({ run: 'gradle check' }) },
    ['test: gradle --no-daemon jvmTest'],
  ],
  [
    'a package.json that only serves the docs',
    { Gemfile: '', ...scripts({ docs: 'docsify serve' }, DEPENDS) },
    ['install: bundle install'],
  ],
  ['CMake beside a Makefile', { 'CMakeLists.txt': 'include(CTest)', Makefile: 'test:\n\t./t\n' }, ['test: make test']],
  [
    'linters in a script that CI calls',
    {
      'requirements.txt': 'mypy\n',
      'scripts/check':
        '#!/bin/sh\nRUN=""\nif [ -d env ]; then\n  RUN="env/run"\nfi\nexport CODE="app lib"\n$RUN mypy $CODE\n',
      ...workflow({ run: 'scripts/check' }),
    },
    [
      "install: python3 -m venv .venv && echo '*' > .venv/.gitignore && .venv/bin/pip install -r requirements.txt",
      'lint: .venv/bin/python -m mypy app lib',
    ],
  ],
  [
    'CI',
    {
      'Cargo.toml': '',
      ...workflow(
        { run: 'cargo test --all\ncargo clippy -- -D warnings # strict' },
        { run: 'cargo fmt' },
        { run: 'shellcheck $FILES' },
        { run: 'curl https://example.com | sh' },
        { run: 'staticcheck .', 'continue-on-error': true },
      ),
    },
    ['test: cargo test', 'lint: cargo clippy -- -D warnings', 'lint: cargo fmt --check'],
  ],
  [
    'a test script that only CI names',
    { 'run-tests.sh': '', ...workflow({ run: 'sh run-tests.sh' }) },
    ['test: sh run-tests.sh'],
  ],
  [
    'commit hooks',
    {
      ...scripts(
        { lint: 'eslint .', types: 'tsc --noEmit' },
        { 'lint-staged': { '*.js': ['eslint --fix', 'prettier --write'] } },
      ),
      '.husky/pre-commit': '#!/bin/sh\nnpx lint-staged\nnpm run types\n',
    },
    ['lint: npm run lint', 'lint: npm run types', "lint: npx --no-install prettier --check '**/*.js'"],
  ],
])('%s', async (_, files, expected) => {
  expect(await commandsOf(files)).toEqual(expected);
});

test('the setup of two halves is covered by allowing the commands that were shown, and nothing more is', async () => {
  const found = await reconOf({
    'web/package.json': { scripts: { test: 'jest' }, ...DEPENDS },
    'api/go.mod': '',
    'api/go.sum': '',
  });
  const shown = found.commands.map(({ run }) => run);
  const { setup = '', gates } = proposeRecipe(found);

  expect(setup).toBe('(cd web && npm install --no-package-lock) && (cd api && go mod download)');
  expect(gates.map(({ id }) => id)).toEqual(['build', 'tests', 'tests-2', 'lint']);
  expect(isAllowed(setup, shown)).toBe(true);
  expect(isAllowed(`${setup} && rm -r data`, shown)).toBe(false);
});

test('an ignored settings file is carried, and its database is named without the secret', async () => {
  const found = await reconOf({
    '.gitignore': '.env*\nCLAUDE.local.md\n',
    '.env': 'DATABASE_URL=postgresql://app:hunter2@db.example.com/shop\n',
    '.env.local': '# REDIS_URL=redis://localhost\n',
    '.env.production': 'KEY=1',
    'CLAUDE.local.md': 'Be brief.',
    'app.py': '',
  });

  expect(found).toMatchObject({
    maturity: 'grown',
    languages: ['Python'],
    carry: ['.env', '.env.local'],
    instructionFiles: ['CLAUDE.local.md'],
  });
  expect(found.notices).toEqual([
    expect.stringMatching(/^\.env points at a PostgreSQL database/),
    expect.stringMatching(/^No test command/),
  ]);
  expect(JSON.stringify(found)).not.toMatch(/hunter2|example\.com/);
});

test('a manifest that cannot be parsed is named, with its line', async () => {
  const found = await reconOf({ 'package.json': '{\n  "scripts": { "test": "jest", }\n}\n', 'index.js': '' });

  expect(found.unreadable).toEqual([
    'package.json cannot be read: on line 2, JSON allows no comma after the last entry.',
  ]);
  expect(found.notices).toEqual([...(found.unreadable ?? []), expect.stringMatching(/^No test command/)]);
});

test('a folder with only a README is new', async () => {
  expect(await reconOf({ 'README.md': '# Soon' })).toMatchObject({ maturity: 'new', commands: [], notices: [] });
});

test('recon runs nothing of the project', async () => {
  const files = { ...scripts({ test: 'touch ran' }), Makefile: 'X := $(shell touch ran)\nlint:\n\ttouch ran\n' };
  const root = folderWith(files);
  expect((await reconOf(files, '', root)).commands).toHaveLength(2);
  expect(existsSync(join(root, 'ran'))).toBe(false);
});

test("Python's programs have their Windows names there", () => {
  const files = { 'requirements.txt': 'pytest\n', 'test_a.py': '' };
  const folder = openFolder(folderWith(files), '', Object.keys(files));
  using _ = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');

  expect(pythonCommands(folder, []).map(({ run }) => run)).toEqual([
    "python -m venv .venv && echo '*' > .venv/.gitignore && .venv/Scripts/python -m pip install -r requirements.txt",
    '.venv/Scripts/python -m pytest',
  ]);
});
