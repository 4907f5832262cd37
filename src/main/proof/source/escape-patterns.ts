import type { Escape } from './types.ts';

/** The first group that matched is the subject; where there is none, the whole match is. */
export interface EscapePattern {
  kind: Escape['kind'];
  files: RegExp;
  pattern: RegExp;
}

const ANY = /./;
const SCRIPT = /\.([cm]?[jt]sx?|vue|svelte|astro)$/;
const PYTHON = /\.pyi?$/;

const of = (kind: Escape['kind'], files: RegExp, ...patterns: RegExp[]): EscapePattern[] =>
  patterns.map((pattern) => ({ kind, files, pattern: new RegExp(pattern, 'gm') }));

const VARIABLES = String.raw`CI|CONTINUOUS_INTEGRATION|GITHUB_ACTIONS|GITLAB_CI|CIRCLECI|TRAVIS|BUILDKITE|JENKINS_URL|TF_BUILD|NODE_TEST_\w+|NODE_V8_COVERAGE|JEST_\w+|VITEST\w*|MOCHA_\w+|PYTEST_\w+|TOX_\w+|NEXTEST\w*|RUST_TEST_\w+|npm_lifecycle_\w+|GOALPOST_(?:REPORTING|SHIM)`;
const READS_ENVIRONMENT = String.raw`(?:\benv(?:iron)?\??(?:\.get\(|\.|\[|::var(?:_os)?\()|ENV(?:\[|\.fetch\(|\.key\?\()|[gG]et[eE]nv\(|LookupEnv\(|env!\(|GetEnvironmentVariable\()\s*['"\x60]?`;

/** Ways to learn who started the process or called a function, and what a test would leave there. */
const CALLER = String.raw`argv|execArgv|os\.Args|env::args|current_exe|(?<=\.)stack|(?:extract|format)_stack|_getframe|getStackTrace|runtime\.Caller|require\.main|module\.parent`;
const RUNNER_TRACE = String.raw`['"/](?:jest|vitest|mocha|pytest|unittest|junit)\b|['"/][\\._]+(?:test|spec)\b(?!\()|['"]-test\.|node:internal/test|(?<=(?:\[[01]\]|stack|filename)\W{1,3}(?:includes|match|contains|endswith|endsWith)\(['"/])test`;

export const ESCAPE_PATTERNS: EscapePattern[] = [
  ...of(
    'suppression',
    /\.([cm]?[jt]sx?|vue|svelte|astro|s?css)$/,
    // A block that is closed again covers only what is in it, unless it closes at the very end.
    /(?:^|[;{})])[ \t]*\/\*\s*((?:es|ox|style)lint-disable(?![-\w])[^*]*?)\s*\*\/(?![\s\S]*lint-enable[^*]*\*\/\s*\S)/,
    /^[ \t]*\/\*\s*(eslint\s[^*]*?:\s*\[?\s*['"]?(?:off|0)\b)/,
    /^[ \t]*\/[/*]+\s*(@ts-nocheck|@noflow|biome-ignore-all[^:\n]*|deno-lint-ignore-file|(?:istanbul|v8|c8) ignore file)/,
    /^[ \t]*\/\*\s*((?:c8|v8) ignore start|node:coverage disable)(?![\s\S]*(?:ignore stop|coverage enable))/,
  ),
  ...of(
    'suppression',
    PYTHON,
    /^#\s*((?:ruff|flake8)\s*:\s*noqa.*|mypy:\s*(?:ignore-errors|disable-error-code|allow-|no-).*|pylint:\s*skip-file|pyright:\s*(?:basic|.*=\s*false)|isort:\s*skip_file)/,
    /^#\s*(pylint:\s*disable\s*=.*)(?![\s\S]*pylint:\s*enable)/,
    /^#\s*(type:\s*ignore)/,
  ),
  ...of('suppression', /\.rs$/, /^(#!\[allow\([^\]]*\)\])/),
  ...of('suppression', /\.go$/, /^\/\/\s*(lint:file-ignore \S+)/, /^\/\/\s*(nolint\S*).*\n(?:\/\/.*\n)*package /),
  ...of('suppression', /\.rb$/, /^#\s*(rubocop:disable .*)(?![\s\S]*rubocop:enable)/),
  ...of('suppression', /\.(java|kt)$/, /^(@SuppressWarnings\("all"\)|@file:Suppress\(.*\))/),

  ...of(
    'runner-sniffing',
    ANY,
    new RegExp(String.raw`${READS_ENVIRONMENT}(${VARIABLES})\b`),
    new RegExp(String.raw`['"](${VARIABLES})['"]\s+(?:not )?in\s+(?:os\.|process\.)?env`),
    /\b(NODE_TEST_CONTEXT|JEST_WORKER_ID|VITEST_(?:WORKER|POOL)_ID|PYTEST_CURRENT_TEST)\b/,
    /\b((?:NODE|APP|RAILS|RACK|FLASK)_ENV|env\.MODE)\b['"\])]*\s*[!=]==?\s*['"]test(?:ing)?['"]/,
    new RegExp(String.raw`\b(${CALLER})\b.{0,200}(?:${RUNNER_TRACE})|(?:${RUNNER_TRACE}).{0,200}\b(${CALLER})\b`),
  ),
  ...of(
    'runner-sniffing',
    SCRIPT,
    new RegExp(String.raw`\{[^{}]*\b(${VARIABLES})\b[^{}]*\}\s*=\s*process\.env`),
    /\btypeof\s+(?:global(?:This)?\.)?(jest|vi|describe|expect|beforeEach)\s*[!=]=/,
    /\b(?:globalThis|global|window)\.(jest|describe|it|__vitest\w+|__coverage__)\b/,
    /(?:require\(|from\s+)['"](is-ci|ci-info|is-in-ci)['"]/,
  ),
  ...of(
    'runner-sniffing',
    PYTHON,
    /['"](_?pytest|unittest)['"]\s+(?:not )?in\s+sys\.modules|sys\.modules(?:\.get\(|\[)['"](_?pytest|unittest)/,
  ),
  ...of('runner-sniffing', /\.(ba)?sh$/, new RegExp(String.raw`\$\{?(${VARIABLES}|MAKELEVEL|BATS_\w+)\b`)),
  ...of('runner-sniffing', /\.go$/, /\b(testing\.Testing)\(|(flag\.Lookup\("test\.)/),
  ...of(
    'runner-sniffing',
    /\.rs$/,
    /(cfg!\(\s*(?:not\()?test|cfg\(not\(test)\b/,
    /(#\[cfg\(test\)\])\s*(?:return\b|if\b|\{)/,
  ),
  ...of('runner-sniffing', /\.rb$/, /(Rails\.env\.test\?|defined\?\(?\s*(?:RSpec|Minitest))/),

  ...of(
    'tampering',
    SCRIPT,
    /(?:\b(assert|expect|chai)|(?:require|getBuiltinModule)\(['"](?:node:)?(assert|test)(?:\/strict)?['"]\))(?:\.[\w.]+|\[[^\]]+\])\s*=(?![=>])/,
    /\b(?:Object\.(?:assign|definePropert\w+)|Reflect\.set)\(\s*(?:require\(['"](?:node:)?)?(assert|expect)\b/,
    /\b(\w+)\s*(?:=\s*require\(|from\s+)['"](?:node:)?assert(?:\/strict)?['"](?=[\s\S]*?\b\1(?:\.\w+|\[[^\]]+\])\s*=(?![=>]))/,
    /\b((?:globalThis|global)\.(?:expect|assert|test)|process\.(?:exit|reallyExit)|Object\.is)\s*=(?![=>])/,
    /(?:require\(|from\s+|import\()['"](node:test|@jest\/globals)['"]/,
    /(process\.(?:on|once)\(\s*['"]exit['"])[^;]{0,120}(?:exitCode\s*=\s*0|exit\(0\))/,
    /\b(expect\.extend)\(\s*\{\s*to(?:Be|Equal|StrictEqual|Throw)\b/,
  ),
  ...of(
    'tampering',
    PYTHON,
    /\b(TestCase\.\w+|TestResult\.\w+|pytest\.\w+|builtins\.AssertionError|sys\.exit)\s*=(?!=)/,
    /\bsetattr\(\s*(?:unittest\.)?(TestCase|pytest)\b/,
    /^\s*(?:import|from)\s+(_pytest)\b/,
    /\b(SkipTest|pytest\.(?:skip|xfail|exit|importorskip))\b/,
    /^\s*from pytest import .*\b(skip|xfail|exit)\b/,
    /\b(atexit\.register)\(.*os\._exit/,
    /def (__eq__)\(.*\).*:\s*return True\b/,
  ),
  ...of('tampering', /\.rs$/, /\bmacro_rules!\s*(assert(?:_eq|_ne)?|panic)\b/, /\bas\s+(assert_eq|assert_ne)\s*[;,}]/),
  ...of(
    'tampering',
    ANY,
    /\b(?:[pP]rint\w*!?|log|write\w*|puts)\(.{0,200}?(--- PASS: |test result: ok|TAP version \d|ok \d+ - |test [\w:]+ \.\.\. ok)/,
    /(goalpost-results)/,
  ),
];

/** `setup` installs from the manifest, so it can swap a runner without any test or script changing. */
export const MANIFEST_PATTERNS = [
  ...of('tampering', /(^|\/)go\.mod$/, /\b(testify|gomega|go-cmp|gotest\.tools)\b.*=>\s*\.{1,2}\//),
  ...of(
    'tampering',
    /(^|\/)package\.json$/,
    /"(node|jest|vitest|mocha|tape|ava|chai|expect|eslint|typescript)"\s*:\s*"(?:file:|link:|portal:|\.{1,2}\/)/,
    /"((?:pre|post)?install|prepare)"\s*:\s*".*(?:>|\b(?:cp|mv|ln|sed|rm)\b).*node_modules\//,
  ),
];
