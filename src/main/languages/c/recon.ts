import { MAKEFILES } from '../common/makefile.ts';
import { reconBy } from '../common/toolchain.ts';

/** An option of CMake's that is off unless it is asked for, and that builds the tests. */
const TESTS_OPTION =
  /^\s*(?:cmake_dependent_)?option\s*\(\s*((?:\w+_)?(?:UNIT)?TEST(?:S|ING)?)\s+"[^"]*"\s*(?:OFF\b|\))/gim;

export const recon = reconBy({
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
});
