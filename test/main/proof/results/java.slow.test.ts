import { expect, test } from 'vitest';
import { runProject } from './support.ts';

const FILE = 'src/test/java/shop/MathTest.java';
const jars = (...names: string[]) => names.map((name) => `/usr/share/java/${name}.jar`);
const env = { JAVA_TOOL_OPTIONS: '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC' };

const JUNIT_4 = {
  [FILE]: `package shop;
import org.junit.*;
public class MathTest {
  @Test public void adds() {}
  @Test public void breaks() { Assert.fail(); }
  @Ignore @Test public void leftOut() {}
  @Test public void assumes() { Assume.assumeTrue(false); }
}`,
  'src/test/java/shop/SetUpTest.java': `package shop;
public class SetUpTest {
  @org.junit.BeforeClass public static void start() { throw new Error(); }
  @org.junit.Test public void never() {}
}`,
  'pom.xml': `<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId><version>1</version>
<properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.x</version></dependency></dependencies></project>`,
  'build.gradle': `apply plugin: 'java'\ndependencies { testCompile files('${jars('junit4', 'hamcrest').join("', '")}') }`,
};
const CLASSES = jars('junit4', 'hamcrest').join(':');
const CORE = `javac -d out -cp ${CLASSES} src/test/java/shop/*.java && java -cp out:${CLASSES} org.junit.runner.JUnitCore`;
const MAVEN = 'mvn -B -q -o -Dmaven.repo.local=/usr/share/maven-repo test';

test.each([
  ['JUnitCore', `${CORE} shop.MathTest shop.SetUpTest`],
  ['Maven', MAVEN],
  ['Gradle', 'gradle -q --offline --no-daemon -g ../gradle test'],
])('JUnit 4 through %s', async (_, command) => {
  const { lines, results, status, output } = await runProject(JUNIT_4, command, { env });
  expect(lines, output).toEqual([
    'failed shop.MathTest > breaks',
    'passed shop.MathTest > adds',
    'skipped shop.MathTest > assumes',
    'skipped shop.MathTest > leftOut',
  ]);
  expect([status, results?.broken, results?.tests[0]?.file]).toEqual([1, ['src/test/java/shop/SetUpTest.java'], FILE]);
});

test.each([
  ['JUnitCore', `${CORE} shop.MathTest`],
  ['Maven', MAVEN],
])('a test that does not compile is broken for %s', async (_, command) => {
  const { results } = await runProject({ ...JUNIT_4, [FILE]: 'package shop;\nclass MathTest { Tax tax; }' }, command, {
    env,
  });
  expect(results).toEqual({ runner: 'junit', tests: [], broken: [FILE] });
});

test('Maven without tests names none', async () => {
  expect(await runProject({ 'pom.xml': JUNIT_4['pom.xml'] }, MAVEN, { env })).toMatchObject({ status: 0, lines: [] });
});

test('JUnit 5 through the console launcher', async () => {
  const classes = [
    ...jars('junit-jupiter-api', 'junit-jupiter-engine', 'junit-jupiter-params', 'junit-platform-console'),
    ...jars('junit-platform-commons', 'junit-platform-engine', 'junit-platform-launcher', 'junit-platform-reporting'),
    ...jars('opentest4j', 'opentest4j-reporting-events', 'opentest4j-reporting-schema', 'apiguardian-api', 'picocli'),
  ].join(':');
  const source = `package shop;
import org.junit.jupiter.api.*;
class MathTest {
  @org.junit.jupiter.params.ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = {1, 2})
  void row(int n) { Assertions.assertEquals(1, n); }
  @Disabled @Test void leftOut() {}
  @Nested class Inner { @Test void adds() {} }
}`;
  const launch = `java -cp out:${classes} org.junit.platform.console.ConsoleLauncher -c shop.MathTest --details=none`;
  const { lines, results } = await runProject({ [FILE]: source }, `javac -d out -cp ${classes} ${FILE} && ${launch}`, {
    env,
  });
  expect(lines).toEqual([
    'failed shop.MathTest > row(int)[2]',
    'passed shop.MathTest > row(int)[1]',
    'passed shop.MathTest$Inner > adds()',
    'skipped shop.MathTest > leftOut()',
  ]);
  expect(new Set(results?.tests.map(({ file }) => file))).toEqual(new Set([FILE]));
});
