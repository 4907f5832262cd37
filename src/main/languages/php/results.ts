import { delimiter, join } from 'node:path';
import type { FinishedRun, ResultReader } from '../results/reader.ts';
import { readLogs } from '../results/reports.ts';
import type { TestResult, TestResults } from '../results/types.ts';
import { markUnfinished } from '../results/unfinished.ts';

const DID_NOT_START = /^(An error occurred inside PHPUnit|Error in bootstrap script|Cannot open (bootstrap|file))/;
/** PHPUnit reports a class that has no tests, or whose data provider throws, as a test of such a name. */
const STAND_IN = /^(Warning|Error)$/;

function parseMessage(line: string): Partial<Record<string, string>> {
  const fields = [...line.matchAll(/ (\w+)='((?:\|.|[^|'])*)'/g)].map(([, key, value = '']) => [
    key,
    value.replace(/\|(.)/g, (_, char) => (char === 'n' ? '\n' : char)),
  ]);
  return { ...Object.fromEntries(fields), type: /^##teamcity\[(\w+)/.exec(line)?.[1] };
}

function readLog(log: string[], { lines }: FinishedRun): TestResults {
  const tests: TestResult[] = [];
  const broken = log.flatMap((line) => /^broken (.*)/.exec(line)?.[1] ?? []);
  let suite: { file?: string; owner?: string } = {};
  let running: TestResult | undefined;
  let openSuites = 0;
  for (const { type, name = '', locationHint = '' } of log.map(parseMessage)) {
    const [, file = suite.file, owner = suite.owner] = /^php_qn:\/\/(.*?)::\\([^:]*)/.exec(locationHint) ?? [];
    const named = { name: [owner, name].filter(Boolean).join(' > '), file };
    if (type === 'testSuiteStarted') [suite, openSuites] = [{ file, owner }, openSuites + 1];
    if (type === 'testSuiteFinished') openSuites -= 1;
    if (type === 'testStarted') running = { ...named, status: 'passed' };
    if (type === 'testFailed' || type === 'testIgnored') {
      const status = type === 'testFailed' ? 'failed' : 'skipped';
      if (running) running.status = running.status === 'failed' ? 'failed' : status;
      else tests.push({ ...named, status });
    }
    if (type !== 'testFinished' || !running) continue;
    if (!STAND_IN.test(name)) tests.push(running);
    else if (running.status === 'failed') broken.push(suite.file ?? running.name);
    running = undefined;
  }
  if (tests.length + broken.length === 0 && lines.some((line) => DID_NOT_START.test(line))) broken.push('phpunit');
  const results = { runner: 'phpunit', tests, broken };
  return running || openSuites > 0 ? markUnfinished(results) : results;
}

export const results: ResultReader = {
  prepare(run) {
    if (!run.runs(/^(php[\d.]*|phpunit.*|pest|composer|artisan)$|\.(php|phar)$/)) return;
    const hooks = run.copyHooks('php');
    run.set('GOALPOST_PHP_HOOK', join(hooks, 'hook.php'));
    // An empty entry stands for PHP's own folder of settings.
    run.set('PHP_INI_SCAN_DIR', `${run.base.PHP_INI_SCAN_DIR ?? ''}${delimiter}${hooks}`);
  },
  readFiles: (run) => readLogs(run.folder, /^phpunit-.*\.log$/).map((log) => readLog(log, run)),
};
