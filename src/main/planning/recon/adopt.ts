import { type Folder, type Found, found, type Snippet } from '../../languages/common/folder.ts';
import { bareCommand, splitAssignments, splitSteps, tame, toolOf } from '../../languages/common/steps.ts';
import { isMultiplatform } from '../../languages/java/recon.ts';
import { scriptsOf } from '../../languages/javascript/recon.ts';
import { calledScripts, expandScript, outsideScript } from '../../languages/javascript/recon-scripts.ts';
import { pythonLauncher } from '../../languages/python/recon.ts';
import { calledScript } from './called-scripts.ts';

const PYTHON_TOOLS = /^(ruff|flake8|pylint|black|isort|mypy|pyright|ty |pytest)/;
const PHP_TOOLS = /^(php|psalm|pint|pest)/;
const OTHER_TOOLS =
  /^(go|cargo|static|rubocop|standardrb|r[as]|shellcheck|deno|bun|mix|dotnet|swift|ctest|bats|unittest|node)/;
const TEST_SCRIPT = /^((ba)?sh +|\.\/)?[\w./-]*\b(run[-_]?)?tests?(\.sh)?$/;
const GRADLE_CHECKS = /^(\.\/gradlew|gradle)\s(.*\s)?(check|build)(\s|$)/;

/** A snippet's tools come from the project's own install, not from the machine that it was written for. */
function launch(folder: Folder, step: string, tool: string): string | undefined {
  const [assignments] = splitAssignments(step);
  if (PYTHON_TOOLS.test(tool)) {
    const launcher = pythonLauncher(folder, tool);
    return launcher && `${assignments}${launcher} ${bareCommand(step)}`;
  }
  if (PHP_TOOLS.test(tool))
    return folder.read('composer.json').includes(`/${tool.split(' ')[0]}`)
      ? `${assignments}vendor/bin/${bareCommand(step)}`
      : undefined;
  if (OTHER_TOOLS.test(tool) || !folder.has('package.json')) return step;
  return outsideScript(scriptsOf(folder).manager, assignments + bareCommand(step));
}

function commandsOfStep({ folder, evidence }: Snippet, step: string): Found[] {
  const scripts = scriptsOf(folder);
  const called = calledScripts(scripts, step);
  if (called) {
    return called
      .flatMap((name) => expandScript(scripts, name))
      .flatMap(({ run, purpose, tools }) => (purpose ? found(folder, { purpose, run, evidence }, tools) : []));
  }
  const script = step.split(' ').at(-1)?.replace(/^\.\//, '') ?? '';
  if (TEST_SCRIPT.test(step) && folder.has(script)) return [found(folder, { purpose: 'test', run: step, evidence })];
  // Gradle's linters are plugins, which all hang on `check`.
  const gradle = GRADLE_CHECKS.exec(step)?.[1];
  if (gradle && !isMultiplatform(folder))
    return [found(folder, { purpose: 'lint', run: `${gradle} --no-daemon check -x test`, evidence })];
  // An earlier step made that file.
  if (
    step
      .split(' ')
      .slice(1)
      .some((word) => /^\.\/[\w/-]+\.\w+$/.test(word) && !folder.has(word.slice(2)))
  )
    return [];
  // Variables, pipes and substitutions belong to the place that the line came from.
  const tamed = /[$`|;<>]/.test(step) ? undefined : tame(step);
  const known = tamed && toolOf(tamed);
  const run = known && launch(folder, tamed, known.tool);
  return run ? [found(folder, { purpose: known.purpose, run, evidence }, [known.tool])] : [];
}

/** Adds the linters that are not run yet, and tests where a folder has none. */
export function adopt(known: Found[], snippets: Snippet[]): Found[] {
  const all = [...known];
  const called = snippets.flatMap((snippet) =>
    snippet.script.split('\n').flatMap((line) => calledScript(snippet, line)),
  );
  const candidates = [...snippets, ...called].flatMap((snippet) => {
    const lines = snippet.script.replace(/\s*\\\n\s*/g, ' ').split('\n');
    if (lines.some((line) => /^\s*(cd|pushd) (?!.*(dirname|rev-parse))/.test(line))) return [];
    return lines
      .flatMap((line) => splitSteps(line.replace(/(^|\s)#.*/, '')))
      .flatMap((step) => commandsOfStep(snippet, step));
  });
  for (const candidate of candidates) {
    const { purpose, place, tools, run } = candidate;
    const nearby = all.filter((other) => other.place === place || other.place === '.');
    const isNew =
      purpose === 'lint'
        ? !nearby.some((other) => other.run === run || other.tools.some((tool) => tools.includes(tool)))
        : purpose === 'test' && !(place === '.' ? all : nearby).some((other) => other.purpose === 'test');
    if (isNew) all.push(candidate);
  }
  return all;
}
