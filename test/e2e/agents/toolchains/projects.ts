import { REGISTRY, TOKEN } from './registry.ts';

export interface Project {
  files: Record<string, string>;
  /** The user's settings. */
  home: Record<string, string>;
  /** What the user adds where the registry is private. */
  login: { home?: Record<string, string>; files?: Record<string, string>; env?: Record<string, string> };
  /** Programs for the user's `~/.local/bin`, by their place among the test runners' packages. */
  programs?: Record<string, string>;
  /** Installs, builds and tests. */
  command: string;
  /** What only a test that has passed prints. */
  passed: RegExp;
}

const NPM_LOGIN = `//registry.test/npm/:_authToken=${TOKEN}\n`;

const javascript = (manager: string, programs: Project['programs'], home: Project['home'] = {}): Project => ({
  files: {
    'package.json': JSON.stringify({
      name: 'app',
      license: 'MIT',
      dependencies: { word: '1.0.0' },
      scripts: { build: 'cp source.js built.js', test: 'node built.js' },
    }),
    'source.js': 'console.log("the word is " + require("word"));',
  },
  home: { '.npmrc': `registry=${REGISTRY}/npm/\naudit=false\nupdate-notifier=false\n`, ...home },
  login: { home: { '.npmrc': NPM_LOGIN } },
  programs,
  command: `${manager} install && ${manager} run build && ${manager} run test`,
  passed: /the word is sphinx/,
});

const plugins = { resources: '3.3.0', compiler: '3.10.1', surefire: '2.22.3' };
const POM = `<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId><version>1</version>
<properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.x</version></dependency></dependencies>
<build><plugins>${Object.entries(plugins)
  .map(
    ([name, version]) => `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${version}</version></plugin>`,
  )
  .join('')}</plugins></build></project>`;

const JAVA_TEST = { 'src/test/java/WordTest.java': 'public class WordTest { @org.junit.Test public void knows() {} }' };

const GRADLE_BUILD = `apply plugin: 'java'
repositories { maven { url '${REGISTRY}/maven' } }
dependencies { testCompile 'junit:junit:4.x' }
test { testLogging { events 'passed' } }
`;

export const PROJECTS: Record<string, Project> = {
  npm: javascript('npm', {}),
  'pnpm 9': {
    ...javascript('pnpm', { pnpm: 'pnpm-9/bin/pnpm.cjs' }),
    login: { home: { '.npmrc': `//registry.test/npm/:username=me\n//registry.test/npm/:_password=${btoa(TOKEN)}\n` } },
  },
  'pnpm 10': {
    ...javascript('pnpm', { pnpm: 'pnpm-10/bin/pnpm.cjs' }),
    login: { home: { '.npmrc': '//registry.test/npm/:_auth=$' + '{LOGIN}\n' }, env: { LOGIN: btoa(`me:${TOKEN}`) } },
  },
  'Yarn 1': {
    ...javascript('yarn', { yarn: 'yarn/bin/yarn.js' }, { '.yarnrc': `registry "${REGISTRY}/npm/"\n` }),
    login: { home: { '.npmrc': `${NPM_LOGIN}always-auth=true\n` } },
  },
  'Yarn 4': {
    ...javascript(
      'yarn',
      { yarn: '@yarnpkg/cli-dist/bin/yarn.js' },
      {
        '.yarnrc.yml': `npmRegistryServer: ${REGISTRY}/npm\nunsafeHttpWhitelist: [registry.test]\nenableImmutableInstalls: false\nenableTelemetry: false\n`,
      },
    ),
    login: { home: { '.yarnrc.yml': `npmAlwaysAuth: true\nnpmAuthIdent: "me:${TOKEN}"\n` } },
  },
  Bun: javascript('bun', { bun: '.bin/bun' }),
  Cargo: {
    files: {
      'Cargo.toml': '[package]\nname = "app"\nversion = "1.0.0"\nedition = "2021"\n[dependencies]\nword = "1"\n',
      'src/lib.rs': '#[test]\nfn knows() { assert_eq!(word::WORD, "sphinx"); }\n',
    },
    home: {
      '.cargo/config.toml': `[source.crates-io]\nreplace-with = "own"\n[source.own]\nregistry = "sparse+${REGISTRY}/cargo/"\n`,
    },
    login: {
      home: {
        '.cargo/config.toml': `[registries.own]\nindex = "sparse+${REGISTRY}/cargo/"\n`,
        '.cargo/credentials.toml': `[registries.own]\ntoken = "Bearer ${TOKEN}"\n`,
      },
    },
    command: 'cargo fetch && cargo build && cargo test --lib',
    passed: /test knows \.\.\. ok/,
  },
  Go: {
    files: {
      'go.mod': 'module app\ngo 1.19\nrequire words.test/word v1.0.0\n',
      'app.go': 'package app\nimport "words.test/word"\nconst Word = word.Word\n',
      'app_test.go':
        'package app\nimport "testing"\nfunc TestWord(t *testing.T) { if Word != "sphinx" { t.Fail() } }\n',
    },
    home: { '.config/go/env': `GOPROXY=${REGISTRY}/goproxy\nGOSUMDB=off\n` },
    login: { home: { '.netrc': `machine registry.test\n  login me\n  password ${TOKEN}\n` } },
    command: 'go mod download words.test/word && go build ./... && go test -v -vet=off ./...',
    passed: /PASS: TestWord/,
  },
  Maven: {
    files: {
      'pom.xml': POM,
      ...JAVA_TEST,
    },
    home: {
      '.m2/settings.xml': `<settings><mirrors><mirror><id>own</id><mirrorOf>*</mirrorOf><url>${REGISTRY}/maven</url></mirror></mirrors>
        <servers><server><id>own</id><username>me</username><password>${TOKEN}</password></server></servers></settings>`,
    },
    login: {},
    command: 'mvn -B -ntp test 2>&1 | tail -20',
    passed: /Tests run: 1, Failures: 0, Errors: 0[\s\S]*BUILD SUCCESS/,
  },
  Gradle: {
    files: { 'build.gradle': GRADLE_BUILD, ...JAVA_TEST },
    home: {},
    login: {
      home: { '.gradle/gradle.properties': `repoUser=me\nrepo.key=${TOKEN}\n` },
      files: {
        'build.gradle': "repositories[0].credentials { username repoUser; password project.property('repo.key') }\n",
      },
    },
    command: 'gradle --no-daemon build',
    // The JVM's warnings go to standard error, and can land in the middle of the line.
    passed: /WordTest > knows (WARNING: .*\n)*PASSED[\s\S]*BUILD SUCCESSFUL/,
  },
  Bundler: {
    files: {
      Gemfile: `source '${REGISTRY}/ruby'\ngem 'word'\n`,
      'test.rb': 'require "word"\nputs "the word is " + WORD\n',
    },
    home: {},
    login: { home: { '.bundle/config': `---\nBUNDLE_REGISTRY__TEST: "me:${TOKEN}"\n` } },
    command: 'bundle install && bundle exec ruby test.rb',
    passed: /the word is sphinx/,
  },
  pytest: {
    files: {
      'requirements.txt': 'word==1.0.0\n',
      'test_word.py': 'import word\ndef test_word(): assert word.WORD == "sphinx"\n',
    },
    home: { '.config/pip/pip.conf': `[global]\nindex-url = ${REGISTRY}/pip\ntrusted-host = registry.test\n` },
    login: { env: { PIP_INDEX_URL: `https://me:${TOKEN}@registry.test/pip` } },
    command: `python3 -m venv --without-pip --system-site-packages .venv &&
      .venv/bin/python -m pip install -r requirements.txt && .venv/bin/python -m pytest`,
    passed: /1 passed/,
  },
};
