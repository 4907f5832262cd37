import { quote } from 'shell-quote';
import type { FoundCommand } from '../../../shared/planning/recon.ts';
import { type Folder, type Found, foldersWith, found, isOneOf, outermost } from './folder.ts';
import { MAKEFILES } from './make.ts';
import { toolOf } from './steps.ts';

type Commands = Partial<Record<FoundCommand['purpose'], string | false>>;

/** An ecosystem whose commands follow from its manifest. */
interface Toolchain {
  manifests: string[];
  commands(folder: Folder): Commands;
  /** A nested manifest starts a project that the outer one's commands do not reach. */
  nests?: boolean;
}

const hasFile = (folder: Folder, pattern: RegExp) => folder.files().some((path) => pattern.test(path));

const manifestsIn = (folder: Folder, manifests: string[]) =>
  folder.files().filter((path) => !path.includes('/') && isOneOf(manifests, path));

/** Kotlin Multiplatform has a test task for each target, and none called `test`. */
export const isMultiplatform = (folder: Folder): boolean =>
  hasFile(folder, /(^|\/)src\/commonMain\//) && !hasFile(folder, /(^|\/)src\/test\//);

const SOLUTIONS = ['*.sln', '*.slnx'];
const DOTNET = [...SOLUTIONS, '*.csproj', '*.fsproj'];
/** An option of CMake's that is off unless it is asked for, and that builds the tests. */
const TESTS_OPTION =
  /^\s*(?:cmake_dependent_)?option\s*\(\s*((?:\w+_)?(?:UNIT)?TEST(?:S|ING)?)\s+"[^"]*"\s*(?:OFF\b|\))/gim;

const TOOLCHAINS: Toolchain[] = [
  {
    manifests: ['go.mod'],
    nests: true,
    commands: (folder) => ({
      install: folder.has('go.sum') && !folder.has('vendor/modules.txt') && 'go mod download',
      build: 'go build ./...',
      test: 'go test ./...',
      lint: 'go vet ./...',
    }),
  },
  {
    manifests: ['Cargo.toml'],
    commands: (folder) => ({
      install: folder.has('Cargo.lock') && 'cargo fetch --locked',
      test: /^\[workspace\b/m.test(folder.read('Cargo.toml')) ? 'cargo test --workspace' : 'cargo test',
    }),
  },
  {
    manifests: ['pom.xml'],
    commands: (folder) => ({ test: `${folder.has('mvnw') ? './mvnw' : 'mvn'} -B test` }),
  },
  {
    manifests: ['build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts'],
    commands(folder) {
      const gradle = folder.has('gradlew') ? './gradlew' : 'gradle';
      // A project that keeps both builds is tested once.
      return {
        test: !folder.has('pom.xml') && `${gradle} --no-daemon ${isMultiplatform(folder) ? 'jvmTest' : 'test'}`,
      };
    },
  },
  { manifests: ['build.sbt'], commands: () => ({ test: 'sbt test' }) },
  {
    manifests: ['Gemfile'],
    commands(folder) {
      const minitest = folder.has('bin/rails') ? 'bin/rails test' : folder.has('Rakefile') && 'bundle exec rake test';
      const hasMinitest = hasFile(folder, /^(test|spec)\/.*\.rb$/);
      const gems = ['Gemfile', ...folder.files().filter((path) => /^[^/]+\.gemspec$/.test(path))]
        .map(folder.read)
        .join()
        // Bundler does not install an optional group.
        .replace(/^group .*optional: true[\s\S]*?^end/gm, '');
      const usesRspec = gems.includes('rspec') && hasFile(folder, /^spec\/.*_spec\.rb$/);
      return {
        install: 'bundle install',
        test: usesRspec ? 'bundle exec rspec' : hasMinitest && minitest,
        lint: folder.has('.rubocop.yml') && gems.includes('rubocop') && 'bundle exec rubocop',
      };
    },
  },
  {
    manifests: ['composer.json'],
    commands: (folder) => ({
      install: 'composer install --no-interaction',
      test:
        hasFile(folder, /^phpunit(\.dist)?\.xml/) && `vendor/bin/${folder.has('tests/Pest.php') ? 'pest' : 'phpunit'}`,
    }),
  },
  {
    manifests: ['CMakeLists.txt'],
    commands(folder) {
      const lists = folder.read('CMakeLists.txt');
      const hasTests = /^\s*(enable_testing\s*\(|include\s*\(\s*CTest)/im.test(lists);
      const options = [...lists.matchAll(TESTS_OPTION)].map(([, name]) => name);
      // The shortest is the plain one, beside such as X_BUILD_FUZZ_TESTS.
      const [option] = options.sort((a = '', b = '') => a.length - b.length);
      // The build folder ignores itself, so that it is in no commit whatever the project's .gitignore says.
      const build = `cmake -B .build${option ? ` -D${option}=ON` : ''} && echo '*' > .build/.gitignore && cmake --build .build`;
      return {
        test: hasTests && !MAKEFILES.some(folder.has) && `${build} && ctest --test-dir .build --output-on-failure`,
      };
    },
  },
  {
    manifests: DOTNET,
    commands(folder) {
      const files = manifestsIn(folder, DOTNET);
      const [solution] = manifestsIn(folder, SOLUTIONS).sort((a, b) => a.length - b.length);
      // dotnet finds a folder's only solution or project by itself, and will not choose among several.
      const target = files.length > 1 ? ` ${quote([solution ?? files[0] ?? ''])}` : '';
      const hasTests = hasFile(folder, /(test|spec)[^/]*\.[cf]sproj$/i);
      return {
        install: `dotnet restore${target}`,
        build: !hasTests && `dotnet build${target}`,
        test: hasTests && `dotnet test${target}`,
      };
    },
  },
  { manifests: ['mix.exs'], commands: () => ({ install: 'mix deps.get', test: 'mix test' }) },
  { manifests: ['Package.swift'], commands: () => ({ test: 'swift test' }) },
];

export const toolchainCommands = (project: Folder): Found[] =>
  TOOLCHAINS.flatMap(({ manifests, commands, nests }) => {
    const folders = foldersWith(project, manifests);
    return (nests ? folders : outermost(folders)).flatMap((folder) => {
      const [evidence = ''] = manifestsIn(folder, manifests);
      const runs = commands(folder);
      return (['install', 'build', 'test', 'lint'] as const).flatMap((purpose) => {
        const run = runs[purpose];
        return run ? found(folder, { purpose, run, evidence }, [toolOf(run)?.tool ?? run]) : [];
      });
    });
  });
