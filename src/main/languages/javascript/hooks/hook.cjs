// Preloaded into every Node process of a check. It listens to the runner and leaves its reporters alone, since a reporter
// added through NODE_OPTIONS breaks any command that names its own. It runs on the project's Node, so it is plain CommonJS.
'use strict';
const fs = require('fs');
const path = require('path');
const Module = require('module');
const watchOpens = require('./opens.cjs');

const PRELOAD = '--require ' + JSON.stringify(__filename);
const WORKER = /node_modules.(jest-worker|tinypool|vitest.dist.workers|mocha.lib.nodejs.worker)/;
/** A pattern for the ends of the names of the only tests that need to run. */
const ONLY = process.env.GOALPOST_ONLY_TESTS;

const claimed = () => (process.env.GOALPOST_REPORTING || '').includes(__dirname);

// What the tests themselves start is neither reported nor preloaded.
function watchTestProcess() {
  const { env } = process;
  env.NODE_OPTIONS = (env.NODE_OPTIONS || '').replace(PRELOAD, '').trim();
  if (!env.NODE_OPTIONS) delete env.NODE_OPTIONS;
  watchOpens();
}

// The runner's own workers are preloaded, as the tests open their files there.
function preloadWorkers() {
  const { prototype } = require('child_process').ChildProcess;
  const { spawn } = prototype;
  prototype.spawn = function (options) {
    const pairs = options.envPairs || [];
    const isNodeTest =
      process.execArgv.includes('--test') && pairs.some((pair) => pair.startsWith('NODE_TEST_CONTEXT='));
    if (isNodeTest && ONLY) options.args.splice(1, 0, '--test-name-pattern=' + ONLY);
    const args = (options.args || []).join(' ');
    if ((isNodeTest || WORKER.test(args)) && !/--(experimental-)?permission/.test(args + pairs)) {
      const own = pairs.find((pair) => pair.startsWith('NODE_OPTIONS='));
      options.envPairs = [...pairs.filter((pair) => pair !== own), (own || 'NODE_OPTIONS=') + ' ' + PRELOAD];
    }
    return spawn.call(this, options);
  };
}

function claim() {
  if (claimed()) return;
  process.env.GOALPOST_REPORTING = (process.env.GOALPOST_REPORTING || '') + __dirname;
  watchTestProcess();
  preloadWorkers();
}

function openReport(runner, mayRelaunch) {
  if (!mayRelaunch) claim();
  const file = path.join(__dirname, '..', '..', 'report-' + Date.now() + '-' + process.pid + '.jsonl');
  const { appendFileSync } = fs;
  const { stringify } = JSON;
  const write = (entry) => {
    try {
      appendFileSync(file, stringify({ runner, ...entry }) + '\n');
    } catch {}
  };
  write({});
  return write;
}

function watchNodeTest() {
  watchOpens();
  let write;
  const hook = require('async_hooks').createHook({
    init(_id, type, _trigger, root) {
      if (type !== 'Test' || write) return;
      hook.disable();
      write = openReport('node:test');
      // The root test is still being constructed; its stream of events comes next.
      Object.defineProperty(root, 'reporter', {
        configurable: true,
        set(value) {
          if (!value) return;
          Object.defineProperty(root, 'reporter', { value, writable: true, enumerable: true, configurable: true });
          listen(value);
        },
      });
      queueMicrotask(() => root.reporter && listen(root.reporter));
    },
  });
  let listening = false;
  function listen(stream) {
    if (listening) return;
    listening = true;
    const titles = [];
    const waiting = new Set();
    const keyOf = (test) => [test.file, test.line, test.nesting, test.name].join();
    const record = (outcome) => (test) => {
      if (waiting.delete(keyOf(test)) && waiting.size === 0) write({ unfinished: false });
      const details = test.details || {};
      const file = test.file && test.file.startsWith('file:') ? require('url').fileURLToPath(test.file) : test.file;
      const own = [...titles.slice(0, test.nesting), test.name];
      const isFile = test.nesting === 0 && (file ? path.resolve(test.name) === file : fs.existsSync(test.name));
      const excused = [test.skip, test.todo, test.expectFailure].some((mark) => mark !== undefined && mark !== false);
      if (!isFile && details.type !== 'suite') write({ titles: own, file, status: excused ? 'skipped' : outcome });
      else if (outcome === 'failed' && (details.error || {}).failureType !== 'subtestsFailed')
        write({ broken: isFile ? path.resolve(test.name) : own.join(' > ') });
    };
    stream.on('test:enqueue', (test) => {
      if (test.nesting === 0 && fs.existsSync(test.name)) return;
      if (waiting.size === 0) write({ unfinished: true });
      waiting.add(keyOf(test));
    });
    stream.on('test:start', (test) => (titles[test.nesting] = test.name));
    stream.on('test:pass', record('passed'));
    stream.on('test:fail', record('failed'));
  }
  hook.enable();
  process.on('exit', () => write || (process.moduleLoadList.includes('NativeModule test') && openReport('node:test')));
}

function watchJest() {
  const load = Module._load;
  Module._load = function (request, ...rest) {
    const loaded = load.call(this, request, ...rest);
    if (request !== '@jest/core' || claimed()) return loaded;
    const runCLI = async (...args) => {
      const write = openReport('jest');
      // Jest keeps its compiled files in $TMPDIR, which is new for every check. A link may lead to a shared folder.
      const hasOwnModules = fs.existsSync('node_modules') && fs.lstatSync('node_modules').isDirectory();
      if (process.env.GOALPOST_KEEPS_CACHE && hasOwnModules)
        args[0] = { cacheDirectory: path.resolve('node_modules/.cache/jest'), ...args[0] };
      if (ONLY) args[0] = { testNamePattern: ONLY, ...args[0] };
      const outcome = await loaded.runCLI(...args);
      for (const { testFilePath: file, testExecError, testResults } of outcome.results.testResults) {
        if (testExecError) write({ broken: file });
        for (const test of testResults) {
          const counts = test.status === 'failed' || (test.status === 'passed' && !test.failing);
          write({ titles: [...test.ancestorTitles, test.title], file, status: counts ? test.status : 'skipped' });
        }
      }
      return outcome;
    };
    return { __esModule: true, ...loaded, runCLI };
  };
}

function watchMocha(root) {
  watchOpens();
  const mocha = require(root);
  const { prototype } = mocha.Runner || mocha.default.Runner;
  const { emit } = prototype;
  const statuses = { pass: 'passed', fail: 'failed', pending: 'skipped' };
  const write = openReport('mocha', true);
  prototype.emit = function (event, ...args) {
    const [test] = args;
    if (event === 'start') claim();
    if (event === 'start' && ONLY && !this._invert) this.grep(new RegExp(ONLY));
    if (event === 'start' || event === 'end') write({ unfinished: event === 'start' });
    if (statuses[event] && test.type === 'hook') write({ broken: test.titlePath().join(' > ') });
    else if (statuses[event]) write({ titles: test.titlePath(), file: test.file, status: statuses[event] });
    return emit.call(this, event, ...args);
  };
}

// AVA runs each file in a thread or a process, whose messages it marks with the file as it handles them.
function watchAva() {
  const write = openReport('ava');
  let waiting = 0;
  function count(change) {
    waiting += change;
    write({ unfinished: waiting > 0 });
  }
  function record({ type, title, testFile: file, skip, todo, knownFailing }) {
    const report = (status) => write({ titles: [title], file, status });
    if (type === 'selected-test') return skip || todo ? report('skipped') : count(1);
    if (/^(hook-failed|uncaught-exception|unhandled-rejection|process-exit)$/.test(type)) write({ broken: file });
    if (type !== 'test-passed' && type !== 'test-failed') return;
    report(type === 'test-failed' ? 'failed' : knownFailing ? 'skipped' : 'passed');
    count(-1);
  }
  for (const { prototype } of [require('worker_threads').Worker, require('child_process').ChildProcess]) {
    const { emit } = prototype;
    prototype.emit = function (event, ...args) {
      const isHeard = emit.call(this, event, ...args);
      if (event === 'message' && args[0] && args[0].ava) record(args[0].ava);
      return isHeard;
    };
  }
}

function addVitestArguments() {
  const args = process.argv.slice(2);
  if (['list', 'init', 'bench'].includes(args[0])) return;
  // Reporters on the command line replace those of the configuration, so the built-in ones are named again.
  const config = fs
    .readdirSync('.')
    .filter((name) => /^vite(st)?\.config\./.test(name))
    .sort()
    .pop();
  const configured = /\breporters\s*:\s*(\[[^]*?\]\s*[,}\n]|.*)/.exec(config ? fs.readFileSync(config, 'utf8') : '');
  const kept = (configured &&
    configured[1].match(/(?<=['"])(default|verbose|dot|json|junit|tap|tap-flat|tree|html)(?=['"])/g)) || ['default'];
  const reporters = [...(args.some((arg) => /^--reporter(=|$)/.test(arg)) ? [] : kept), __filename];
  const end = args.includes('--') ? process.argv.indexOf('--') : process.argv.length;
  const picks = ONLY && !args.some((arg) => /^(-t|--testNamePattern)/.test(arg)) ? ['--testNamePattern=' + ONLY] : [];
  process.argv.splice(end, 0, ...reporters.map((name) => '--reporter=' + name), ...picks);
}

module.exports = class VitestReporter {
  onInit(vitest) {
    this.vitest = vitest;
    this.write = openReport('vitest');
  }
  onFinished() {
    this.onTestRunEnd();
  }
  onTestRunEnd() {
    if (this.done) return;
    this.done = true;
    const visit = (task, titles, file) => {
      const { state, errors = [] } = task.result || {};
      if (!task.tasks)
        return this.write({
          titles,
          file,
          status: state === 'fail' ? 'failed' : state === 'pass' && !task.fails ? 'passed' : 'skipped',
        });
      if (errors.length > 0) this.write({ broken: titles.join(' > ') || file });
      for (const child of task.tasks) visit(child, [...titles, child.name], file);
    };
    for (const file of this.vitest.state.getFiles()) visit(file, [], file.filepath);
  }
};

function attach() {
  if (process.execArgv.includes('--test')) return watchNodeTest();
  watchJest();
  const main = fs.realpathSync(process.argv[1]).replace(/\\/g, '/');
  const mocha = /^(.*\/node_modules\/mocha)\/(bin\/|lib\/cli\/cli)/.exec(main);
  if (mocha) watchMocha(mocha[1]);
  else if (/\/node_modules\/vitest\/vitest\.mjs$/.test(main)) addVitestArguments();
  else if (/\/node_modules\/ava\/(entrypoints\/)?cli\.m?js$/.test(main)) watchAva();
  else if (!main.includes('/node_modules/') && /test|spec|accept|check/i.test(path.relative('.', main)))
    watchNodeTest();
}

try {
  if (claimed()) watchTestProcess();
  else if (!process.env.NODE_TEST_CONTEXT && require('worker_threads').isMainThread) attach();
} catch {
  // A runner that cannot be watched still runs.
}
