import { type Command, definesTarget, findBlocks } from './commands.ts';

const TEST_WORD = /(^|[^a-z])(c|g|doc|unit)?test(s|ing)?([^a-z]|$)/i;
const TEST_LIBRARY = /\b(catch2?|unity|cmocka|gmock|googletest)\b/i;
/** Without `assert`, or with the file cut short, a test is as good as gone. */
const SWITCHES_TESTS_OFF = /\bNDEBUG\b|-DNDEBUG|^set\s*\(\s*CMAKE_(BUILD_TYPE|CROSSCOMPILING_EMULATOR)\b|^return\b/i;
const NAMES_ITS_SUBJECT = /^(set|unset|list|file|option|cmake_dependent_option|include|set_property|function|macro)$/;
const ON_A_TARGET = /^(target_\w+|set_target_properties|add_dependencies)$/;
export const SOURCE_FILE = /\.(c|cc|cpp|cxx|h|hh|hpp|m|mm|s)"?$/i;

export interface Sorted {
  /** The commands that register, build or configure tests. */
  tests: Set<Command>;
  /** Whether an argument is a test's source, folder or target. */
  isOfTests(arg: string): boolean;
}

const variableOf = ({ name, args }: Command) => (/^(list|file)$/.test(name) ? args[1] : args[0]) ?? '';
const isVariable = ({ name }: Command) => /^(set|list|file)$/.test(name);

/** `isTestPath` takes a path from the file's own folder. `elsewhere` are the commands of other files, which may define helpers. */
export function sortCommands(commands: Command[], elsewhere: Command[], isTestPath: (path: string) => boolean): Sorted {
  const isTestSource = (arg: string) =>
    isTestPath(
      arg
        .replaceAll('"', '')
        .replace(/^\$\{\w*CURRENT\w*\}\//, '')
        .replace(/^\$\{\w*SOURCE_DIR\}/, '') + (SOURCE_FILE.test(arg) ? '' : '/x'),
    );
  const isTestTarget = ({ name, args: [target = '', ...rest] }: Command) => {
    const sources = rest.filter((arg) => SOURCE_FILE.test(arg)).map(isTestSource);
    return (
      TEST_WORD.test(target) || (sources.includes(true) && (name === 'add_executable' || !sources.includes(false)))
    );
  };
  const targets = [...commands, ...elsewhere]
    .filter((each) => definesTarget(each) && isTestTarget(each))
    .map(({ args }) => args[0]);
  const isOfTests = (arg: string) => targets.includes(arg) || (/[/.]/.test(arg) && isTestSource(arg));
  if (isTestPath('CMakeLists.txt')) return { tests: new Set(commands), isOfTests };

  const helpers = findBlocks([...commands, ...elsewhere])
    .filter(
      (block) => /^(function|macro)$/.test(block[0]?.name ?? '') && block.some(({ name }) => TEST_WORD.test(name)),
    )
    .map(([head]) => head?.args[0]?.toLowerCase());
  const tests = new Set(
    commands.filter((command) => {
      const { name, args, text } = command;
      const [first = ''] = args;
      if (TEST_WORD.test(name) || helpers.includes(name) || SWITCHES_TESTS_OFF.test(text)) return true;
      if (definesTarget(command) || ON_A_TARGET.test(name)) return targets.includes(first);
      if (name === 'add_subdirectory') return isTestSource(first);
      return NAMES_ITS_SUBJECT.test(name) && (TEST_WORD.test(variableOf(command)) || TEST_LIBRARY.test(first));
    }),
  );

  for (const block of findBlocks(commands)) {
    const [head] = block;
    // A loop or a function that registers tests builds their programs too.
    const building =
      head?.name === 'if'
        ? /^(add_(library|executable|subdirectory|compile_\w+|definitions)|target_\w+|install|set|list)$/
        : /^(add_library|install)$/;
    const onlyTests =
      block.some((each) => tests.has(each)) && !block.some((each) => !tests.has(each) && building.test(each.name));
    if (onlyTests || (head?.args[0] !== 'NOT' && head?.args.some((arg) => TEST_WORD.test(arg))))
      for (const each of block) tests.add(each);
  }
  for (const command of commands.filter(isVariable)) {
    const name = variableOf(command);
    const users = commands.filter(
      (other) =>
        !(isVariable(other) && variableOf(other) === name) &&
        other.args.some((arg) => arg === name || arg.includes(`{${name}}`)),
    );
    if (users.length > 0 && users.every((user) => tests.has(user))) tests.add(command);
  }
  return { tests, isOfTests };
}
