/** Lists are space-separated. */
export interface Tool {
  name: string;
  kind: 'runner' | 'linter';
  /** Tried on the program's name and arguments, joined by spaces. The default is the name. */
  command?: RegExp;
  /** Flags that filter tests by name, flags that load a file, and other flags that take a value. */
  selects?: string;
  loads?: string;
  valued?: string;
  /** What its positional arguments are. With `everything`, each file in a named folder is a test. */
  operands?: 'paths' | 'everything' | 'modules' | 'selectors';
  /** Globs, in any folder, for files that configure it by being there. */
  files?: string;
  /** It cannot run until one of those files exists. */
  needsConfig?: boolean;
  /** Its keys in package.json, and its tables or sections in pyproject.toml, Cargo.toml, setup.cfg and tox.ini. */
  sections?: string;
}

export const NODE_LOADS =
  '-r --require --import --loader --experimental-loader --env-file --test-global-setup --test-reporter';
export const NODE_VALUED =
  '-C --conditions --test-reporter-destination --test-concurrency --test-timeout --test-skip-pattern --test-coverage-include --test-coverage-exclude';
/** These report through a hook, whatever becomes of their output. */
export const HOOKED_RUNNER = /^(node:test|jest|vitest|mocha|pytest|unittest)$/;
const PYTHON_STARTUP = 'sitecustomize.py usercustomize.py sitecustomize/__init__.py *.pth';
const CARGO_FILES = '.cargo/config .cargo/config.toml';

const runner = (name: string, rest: Partial<Tool> = {}): Tool => ({ name, kind: 'runner', operands: 'paths', ...rest });
const linter = (name: string, files = '', rest: Partial<Tool> = {}): Tool => ({
  name,
  kind: 'linter',
  loads: '-c --config --config-file --rcfile --ignore-path --settings-path',
  files,
  sections: `${name} tool.${name}`,
  ...rest,
});

export const TOOLS: Tool[] = [
  runner('node:test', {
    command: /^(node|tsx)(?=( (-r|--require|--import|--loader|--test-[\w-]+) [^-]\S*| -\S+)* --test( |$))/,
    selects: '--test-name-pattern',
    loads: NODE_LOADS,
    valued: NODE_VALUED,
    operands: 'everything',
    files: 'node.config.json',
  }),
  runner('vitest', {
    command: /^vitest( run)?( |$)/,
    selects: '-t --testNamePattern',
    loads: '-c --config',
    valued: '--reporter --project --root -r --dir --exclude --environment --pool --outputFile --shard --maxWorkers',
    files: 'vitest.{config,workspace,setup}.* vitest.*.config.* vite.config.*',
  }),
  runner('jest', {
    command: /^(jest|(react-scripts|craco) test)( |$)/,
    selects: '-t --testNamePattern',
    loads: '-c --config --setupFiles --setupFilesAfterEnv --globalSetup',
    valued:
      '--reporters --rootDir --env -w --maxWorkers --outputFile --testPathIgnorePatterns --collectCoverageFrom --findRelatedTests --selectProjects',
    files: 'jest.{config,setup}.* jest.*.config.* jest-preset.*',
    sections: 'jest',
  }),
  runner('mocha', {
    command: /^(_|ts-)?mocha( |$)/,
    selects: '-g --grep -f --fgrep',
    loads: '-r --require --config --file --import --loader',
    valued:
      '-R --reporter -O --reporter-option -t --timeout -u --ui -s --slow --ignore --exclude --extension -j --jobs -p',
    operands: 'everything',
    files: '.mocharc* mocha.opts',
    sections: 'mocha',
  }),
  runner('tape', { loads: '-r --require', valued: '-i --ignore --ignore-pattern', operands: 'everything' }),
  runner('tap', { selects: '-g --grep', valued: '-R --reporter', files: '.taprc', sections: 'tap' }),
  runner('ava', { selects: '-m --match', loads: '--config', files: 'ava.config.*', sections: 'ava' }),
  runner('jasmine', { selects: '--filter', loads: '--config --require', files: 'jasmine.{json,js,mjs}' }),
  runner('playwright test', {
    selects: '-g --grep',
    loads: '-c --config',
    valued: '--project --reporter',
    files: 'playwright.config.*',
  }),
  runner('cypress run', { files: 'cypress.config.*' }),
  runner('bun test', { selects: '-t', loads: '--preload', files: 'bunfig.toml' }),
  runner('deno test', { selects: '--filter', loads: '-c --config' }),
  runner('pytest', {
    command: /^py\.?test( |$)/,
    selects: '-k',
    loads: '-c --config-file',
    valued:
      '-m -p -n -o -W -r --cov --cov-report --cov-config --cov-fail-under --ignore --deselect --rootdir --junitxml --junit-xml --tb --maxfail --timeout --durations',
    files: `conftest.py {,.}pytest.{ini,toml} .coveragerc {pytest,_pytest}.py {pytest,_pytest}/__{init,main}__.py *.{dist,egg}-info/entry_points.txt ${PYTHON_STARTUP}`,
    sections: 'tool.pytest tool:pytest pytest tool.coverage coverage project.entry-points.pytest11',
  }),
  runner('unittest', {
    command: /^(unittest( discover)?|((python )?manage\.py|django-admin) test)( |$)/,
    selects: '-k',
    valued: '-p --pattern -t --top-level-directory --settings',
    operands: 'modules',
    files: `unittest.py unittest/__{init,main}__.py ${PYTHON_STARTUP}`,
  }),
  runner('tox', { operands: undefined, files: 'tox.toml', sections: 'tox testenv tool.tox' }),
  runner('nox', { operands: undefined, files: 'noxfile.py' }),
  runner('go test', {
    command: /^(go test|gotestsum)( |$)/,
    selects: '-run -bench',
    valued:
      '-count -timeout -tags -p -parallel -coverprofile -coverpkg -covermode -skip -benchtime -ldflags --format --junitfile',
  }),
  runner('cargo test', {
    command: /^cargo( \+\S+| -\S+)* (test|t|nextest run|bench|llvm-cov|tarpaulin)( |$)/,
    selects: '--test',
    valued:
      '-p --package -F --features --manifest-path --bin --example --target -j --skip --test-threads --profile --exclude --color',
    operands: 'selectors',
    files: `${CARGO_FILES} .config/nextest.toml`,
    sections:
      'test bench lib.test lib.doctest lib.harness package.autotests profile.test profile.dev.debug-assertions profile.dev.overflow-checks',
  }),
  runner('maven', {
    command: /^mvnw?( |$)/,
    selects: '-Dtest',
    operands: undefined,
    files: '.mvn/*.{config,xml} mvnw',
  }),
  runner('gradle', { command: /^gradlew?( |$)/, selects: '--tests', operands: undefined, files: 'gradlew' }),
  runner('dotnet test', { selects: '--filter', operands: undefined, files: '*.runsettings' }),
  runner('rspec', {
    selects: '-e --example',
    loads: '-r --require',
    valued: '-f --format -o --out',
    files: '.rspec .simplecov',
  }),
  runner('minitest', { command: /^(rake|rails) test( |$)/, files: '.simplecov' }),
  runner('phpunit', {
    command: /^(phpunit|pest)( |$)/,
    selects: '--filter',
    valued: '--log-junit',
    files: 'phpunit.xml{,.dist}',
  }),
  runner('bats', { selects: '-f --filter', operands: 'everything' }),
  runner('prove', { files: '.proverc' }),
  ...['ctest', 'mix test', 'swift test', 'dart test', 'flutter test', 'zig test'].map((name) => runner(name)),

  linter('eslint', 'eslint.config.* .eslintrc* .eslintignore eslint-suppressions.json', {
    needsConfig: true,
    sections: 'eslintConfig eslintIgnore',
  }),
  linter('biome', 'biome.json{,c}'),
  linter('oxlint', '.oxlintrc.json .eslintignore'),
  linter('prettier', '.prettierrc* prettier.config.* .prettierignore .editorconfig'),
  linter('stylelint', '.stylelintrc* stylelint.config.* .stylelintignore', { needsConfig: true }),
  linter('standard'),
  linter('xo', 'xo.config.* .xo-config*'),
  linter('knip', '{,.}knip.*'),
  linter('tsc', '{ts,js}config*.json', { command: /^(tsc|tsgo|vue-tsc)( |$)/, loads: '' }),
  linter('c8', '.c8rc* .nycrc*', { sections: 'c8 nyc' }),
  linter('nyc', '.nycrc* nyc.config.*'),
  linter('coverage', '.coveragerc'),
  linter('ruff', '{,.}ruff.toml'),
  linter('flake8', '.flake8'),
  linter('pylint', '{,.}pylintrc'),
  linter('mypy', '{,.}mypy.ini'),
  linter('pyright', 'pyrightconfig.json'),
  linter('black'),
  linter('isort', '.isort.cfg'),
  linter('pre-commit', '.pre-commit-config.yaml'),
  linter('go vet'),
  linter('gofmt'),
  linter('staticcheck', 'staticcheck.conf'),
  linter('golangci-lint', '.golangci.*'),
  linter('cargo clippy', `{,.}clippy.toml ${CARGO_FILES}`, { sections: 'lints workspace.lints' }),
  linter('cargo fmt', '{,.}rustfmt.toml'),
  linter('rubocop', '.rubocop*.yml'),
  linter('eclint', '.editorconfig'),
  linter('cspell', '{,.}cspell.*'),
  linter('codespell', '.codespellrc'),
  linter('yamllint', '.yamllint*'),
  linter('bandit', '.bandit'),
  linter('depcruise', '.dependency-cruiser*'),
  linter('shellcheck', '.shellcheckrc'),
  linter('markdownlint', '.markdownlint*', { command: /^markdownlint(-cli2?)?( |$)/ }),
];
