import { type EscapeRules, patternsOf, RUNNER_VARIABLES } from '../escapes.ts';

const ANY = /./;
const READS_ENVIRONMENT = String.raw`(?:\benv(?:iron)?\??(?:\.get\(|\.|\[|::var(?:_os)?\()|ENV(?:\[|\.fetch\(|\.key\?\()|[gG]et[eE]nv\(|LookupEnv\(|env!\(|GetEnvironmentVariable\()\s*['"\x60]?`;

/** Ways to learn who started the process or called a function, and what a test would leave there. */
const CALLER = String.raw`argv|execArgv|os\.Args|env::args|current_exe|(?<=\.)stack|(?:extract|format)_stack|_getframe|getStackTrace|runtime\.Caller|require\.main|module\.parent`;
const RUNNER_TRACE = String.raw`['"/](?:jest|vitest|mocha|pytest|unittest|junit|phpunit)\b|['"/][\\._]+(?:test|spec)\b(?!\()|['"]-test\.|node:internal/test|(?<=(?:\[[01]\]|stack|filename)\W{1,3}(?:includes|match|contains|endswith|endsWith)\(['"/])test`;

/** What looks much the same in every language, known or not. */
export const escapes: EscapeRules = {
  patterns: [
    ...patternsOf(
      'runner-sniffing',
      ANY,
      new RegExp(String.raw`${READS_ENVIRONMENT}(${RUNNER_VARIABLES})\b`),
      new RegExp(String.raw`['"](${RUNNER_VARIABLES})['"]\s+(?:not )?in\s+(?:os\.|process\.)?env`),
      /\b(NODE_TEST_CONTEXT|JEST_WORKER_ID|VITEST_(?:WORKER|POOL)_ID|PYTEST_CURRENT_TEST)\b/,
      /\b((?:NODE|APP|RAILS|RACK|FLASK)_ENV|env\.MODE)\b['"\])]*\s*[!=]==?\s*['"]test(?:ing)?['"]/,
      new RegExp(String.raw`\b(${CALLER})\b.{0,200}(?:${RUNNER_TRACE})|(?:${RUNNER_TRACE}).{0,200}\b(${CALLER})\b`),
    ),
    ...patternsOf(
      'tampering',
      ANY,
      /\b(?:[pP]rint\w*!?|log|write\w*|puts)\(.{0,200}?(--- PASS: |test result: ok|TAP version \d|ok \d+ - |test [\w:]+ \.\.\. ok|(?<=['"`]|\\n)\(pass\) |% tests passed, )/,
      /(goalpost-results)/,
    ),
  ],
};
