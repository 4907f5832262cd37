import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { followCommand } from '../../../../src/main/proof/apparatus/follow.ts';
import { instrument } from '../../../../src/main/proof/results/instrument.ts';
import { readTestResults } from '../../../../src/main/proof/results/read.ts';
import { packageRoot } from '../../../../src/main/store/paths.ts';
import { leaseChecker } from '../../workspace/sandbox/support.ts';
import { createProject, signal } from '../../workspace/support.ts';
import { treeOf } from '../apparatus/support.ts';

const JARS = ['junit4', 'hamcrest'].map((name) => `/usr/share/java/${name}.jar`);
const CLASSES = JARS.join(':');
const FILES = {
  'examples/a.out': '',
  'a.test.cjs': "require('node:test')('adds', () => void require('fs').readFileSync('examples/a.out'));",
  'test_a.py': 'def test_adds(): open("examples/a.out").close()\n',
  'spec/a_spec.rb': 'describe("a") { it("adds") {} }',
  'tests/ATest.php':
    '<?php class ATest extends PHPUnit\\Framework\\TestCase { function test_adds() { $this->assertTrue(true); } }',
  'src/test/java/ATest.java': 'public class ATest { @org.junit.Test public void adds() {} }',
  'build.gradle': `apply plugin: 'java'\ndependencies { testCompile files('${JARS.join("', '")}') }`,
};

/** The user has values of their own in the variables that carry the hooks. */
const VARIABLES = {
  NODE_OPTIONS: '--no-deprecation',
  PYTHONPATH: '/none',
  RUBYOPT: '-W0',
  PHP_INI_SCAN_DIR: ':/none',
  JAVA_TOOL_OPTIONS: '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC',
};

test.for([
  { command: 'node --test a.test.cjs', opened: ['examples/a.out'] },
  { command: 'pytest -q', opened: ['examples/a.out'] },
  { command: 'rspec' },
  { command: 'phpunit tests' },
  {
    command: `javac -d out -cp ${CLASSES} src/test/java/*.java && java -cp out:${CLASSES} org.junit.runner.JUnitCore ATest`,
  },
  { command: 'gradle -q --offline --no-daemon test' },
])("$command names its tests in the sandbox, with Goalpost's own source hidden", async ({ command, opened }) => {
  const folder = createProject(FILES);
  for (const [name, value] of Object.entries(VARIABLES)) vi.stubEnv(name, value);
  const checker = await leaseChecker(folder, { denyRead: [join(packageRoot(), 'src')] });
  const tmp = mkdtempSync(join(checker.tmp, 'run-'));
  const prepared = instrument(command, {
    followed: await followCommand(treeOf(FILES), command, ''),
    tmp,
    env: checker.env,
  });

  const { output } = await checker.run(prepared.command, { signal, env: prepared.env });
  const results = await readTestResults({ output, tmp, cwd: checker.cwd });

  expect(results?.tests, output).toMatchObject([{ name: expect.stringMatching(/adds$/), status: 'passed' }]);
  expect(results?.opened).toEqual(opened);
});
