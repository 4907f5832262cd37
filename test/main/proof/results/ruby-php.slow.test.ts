import { describe, expect, test } from 'vitest';
import { runProject } from './support.ts';

describe('RSpec', () => {
  const files = {
    'spec/math_spec.rb': `RSpec.describe "math" do
  [1, 2].each { |n| it("row #{n} é\\"") { puts "1..1", "ok 1 - fake" } }
  context("alone") { it { expect(1).to eq(1) } }
  it("breaks") { raise "no" }
  xit("left out") {}
  it("later") { pending; raise "yet" }
end`,
  };

  test.each(['rspec', 'RUBYOPT=-W0 rspec --order rand --format json > out.json'])('%s', async (command) => {
    const { lines, results, status } = await runProject(files, command);
    expect(lines).toEqual([
      'failed math > breaks',
      'passed math > alone > context("alone") { it { expect(1).to eq(1) } }',
      'passed math > row 1 é"',
      'passed math > row 2 é"',
      'skipped math > later',
      'skipped math > left out',
    ]);
    expect([status, results?.broken, results?.tests[0]?.file]).toEqual([1, [], 'spec/math_spec.rb']);
  });

  test('a file that does not load is broken, as is a run that exits halfway, and a filter may pick nothing', async () => {
    const loads = await runProject({ ...files, 'spec/b_spec.rb': 'require "missing"' }, 'rspec');
    expect(loads.results?.broken).toEqual(['spec/b_spec.rb']);
    const exits = await runProject({ 'spec/a_spec.rb': 'describe("a") { it("1") {}; it("2") { exit } }' }, 'rspec');
    expect([exits.status, exits.results?.broken.length]).toEqual([0, 1]);
    expect((await runProject(files, 'rspec -e nothing')).results).toEqual({ runner: 'rspec', tests: [], broken: [] });
  });
});

describe('minitest', () => {
  const Rakefile = 'require "rake/testtask"\nRake::TestTask.new { |t| t.test_files = FileList["test/*_test.rb"] }\n';
  const files = {
    Rakefile,
    'test/math_test.rb': `require "minitest/autorun"
class MathTest < Minitest::Test
  def test_adds; assert true; end
  def test_breaks; flunk; end
  def test_left_out; skip; end
end
describe("rows") { [1, 2].each { |n| it("has #{n}") { assert n } } }`,
  };

  test.each(['ruby test/math_test.rb', 'rake test'])('%s', async (command) => {
    const { lines, results, status } = await runProject(files, command);
    expect(lines).toEqual([
      'failed MathTest > test_breaks',
      'passed MathTest > test_adds',
      'passed rows > has 1',
      'passed rows > has 2',
      'skipped MathTest > test_left_out',
    ]);
    expect([status, results?.broken, results?.tests[0]?.file]).toEqual([1, [], 'test/math_test.rb']);
  });

  test.each([
    ['rake test', 'require "missing"'],
    ['rake test', 'def ('],
    ['ruby test/tax_test.rb', 'require "minitest/autorun"\nrequire "./lib/raises"'],
  ])('%s is broken by a file with %j', async (command, text) => {
    const { results } = await runProject({ ...files, 'lib/raises.rb': 'raise', 'test/tax_test.rb': text }, command);
    expect(results).toEqual({ runner: 'minitest', tests: [], broken: ['test/tax_test.rb'] });
  });

  test('a run without tests names none, and other Ruby is left alone', async () => {
    expect((await runProject({ Rakefile }, 'rake test')).lines).toEqual([]);
    expect((await runProject(files, 'ruby test/math_test.rb -n /nothing/')).lines).toEqual([]);
    expect(await runProject({}, 'ruby -w -e "puts 1"')).toMatchObject({ output: '1\n', results: undefined });
  });
});

describe('PHPUnit', () => {
  const testCase = (name: string, body: string) => ({
    [`tests/${name}.php`]: `<?php\nnamespace Shop;\nfinal class ${name} extends \\PHPUnit\\Framework\\TestCase { ${body} }`,
  });
  const files = testCase(
    'MathTest',
    `public static function rows() { return [[1], "it's [two]" => [2]]; }
    /** @dataProvider rows */ public function testRow($n) { $this->assertSame(1, $n); }
    public function testLeftOut() { $this->markTestSkipped(); }
    public function testLater() { $this->markTestIncomplete(); }
    /** @depends testLater */ public function testAfter() { $this->assertTrue(true); }`,
  );

  test.each([
    'phpunit tests',
    'php /usr/bin/phpunit --log-junit out.xml tests >/dev/null; grep -q testRow out.xml && false',
  ])('%s', async (command) => {
    const { lines, results, status } = await runProject(files, command);
    expect(lines).toEqual([
      'failed Shop\\MathTest > testRow with data set "it\'s [two]"',
      'passed Shop\\MathTest > testRow with data set #0',
      'skipped Shop\\MathTest > testAfter',
      'skipped Shop\\MathTest > testLater',
      'skipped Shop\\MathTest > testLeftOut',
    ]);
    expect([status, results?.broken, results?.tests[0]?.file]).toEqual([1, [], 'tests/MathTest.php']);
  });

  test.each(['public function (', 'use Missing;', '/** @dataProvider missing */ public function testA($a) {}'])(
    'a class with %j is broken',
    async (body) => {
      expect((await runProject(testCase('TaxTest', body), 'phpunit tests')).results?.broken).toEqual([
        'tests/TaxTest.php',
      ]);
    },
  );

  test('a run that exits halfway is broken, and a filter may pick nothing', async () => {
    const exits = testCase('ATest', 'function testA() { $this->assertTrue(true); } function testB() { exit(0); }');
    const { status, results } = await runProject(exits, 'phpunit tests');
    expect([status, results?.broken.length]).toEqual([0, 1]);
    expect((await runProject(files, 'phpunit --filter nothing tests')).results).toMatchObject({
      tests: [],
      broken: [],
    });
  });
});
