import type { Folder } from '../common/folder.ts';
import { hasFile, reconBy } from '../common/toolchain.ts';

/** Kotlin Multiplatform has a test task for each target, and none called `test`. */
export const isMultiplatform = (folder: Folder): boolean =>
  hasFile(folder, /(^|\/)src\/commonMain\//) && !hasFile(folder, /(^|\/)src\/test\//);

export const recon = reconBy(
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
        // Only `setup` may fetch Gradle itself and its plugins from wherever they are.
        install: !folder.has('pom.xml') && folder.has('gradlew') && './gradlew --no-daemon dependencies',
        test: !folder.has('pom.xml') && `${gradle} --no-daemon ${isMultiplatform(folder) ? 'jvmTest' : 'test'}`,
      };
    },
  },
  { manifests: ['build.sbt'], commands: () => ({ test: 'sbt test' }) },
);
