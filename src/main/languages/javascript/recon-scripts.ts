import picomatch from 'picomatch';
import type { FoundCommand } from '../../../shared/planning/recon.ts';
import { type DetectedCommand, type Folder, found } from '../common/folder.ts';
import { asReadOnlyStep, splitAssignments, splitSteps, toolOf } from '../common/steps.ts';

export type Manager = 'npm' | 'pnpm' | 'yarn' | 'bun';

export interface Scripts {
  manager: Manager;
  scripts: Record<string, string>;
}

/** One piece of a script, which can stand as a gate or which later pieces depend on. */
interface ScriptStep {
  /** In order. The last one is the piece itself, and the others prepare it. */
  commands: string[];
  /** The same, with the scripts that they call spelt out. */
  work: string[];
  purpose?: FoundCommand['purpose'];
  tools: string[];
}

interface Expansion {
  steps: ScriptStep[];
  /** No step had to be changed or left out. */
  isSafe: boolean;
}

const EXEC = { npm: 'npx --no-install', pnpm: 'pnpm exec', yarn: 'yarn run', bun: 'bun run' };
const ON_PATH =
  /^(\S*\/\S*|node|npm|npx|pnpm|yarn|bunx?|deno|sh|bash|make|cd|rm|cp|mv|mkdir|echo|test|git|python3?|cargo|go)(\s|$)/;

/** What these say comes from a server, and changes from day to day on the same code. */
const ASKS_FOR_ADVISORIES =
  /^((npm(@("[^"]*"|'[^']*'|\S+))?|yarn|pnpm|bun) audit|aud|audit-ci|snyk (test|monitor))( [^;&|]*)?$/;
const RUNS_OWN_LINTER = /^(\w+ )?\S*\b(lint|typecheck|style)[\w-]*\.\w+(\s|$)/;

export const runScript = (manager: Manager, name: string): string =>
  name === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${name}`;

/** Outside a script, a package's programs are not on PATH. */
export function outsideScript(manager: Manager, step: string): string {
  const [assignments, command] = splitAssignments(step);
  return ON_PATH.test(command) ? step : `${assignments}${EXEC[manager]} ${command}`;
}

function purposeOfName(name: string): ScriptStep['purpose'] {
  if (/^(build|compile)/.test(name)) return 'build';
  if (/(^|:)(lint|type-?check|types|check|format|fmt|prettier)(:|-|$)/.test(name)) return 'lint';
  return /^(test|unit|spec)/.test(name) ? 'test' : undefined;
}

/** The scripts that a step does nothing but run. */
function calledScripts({ scripts }: Scripts, step: string): string[] | undefined {
  const name = /^(?:npm|pnpm|yarn|bun run|node --run)(?: run(?:-script)?)?(?: -s| --silent)? ([\w:.-]+)$/.exec(
    step,
  )?.[1];
  if (name) return Object.hasOwn(scripts, name) ? [name] : undefined;
  const selector = /^pnpm run ["']?\/([\w^$.*:-]+)\/["']?$/.exec(step)?.[1]?.replace(/^\*+|(?<=[*^$])\*+/g, '');
  if (selector) return Object.keys(scripts).filter((script) => new RegExp(selector).test(script));
  const patterns = /^(?:run-[sp]|npm-run-all2?) (.+)/.exec(step)?.[1]?.replace(/["']/g, '').split(/\s+/);
  return patterns
    ?.filter((pattern) => pattern && !pattern.startsWith('-'))
    .flatMap((pattern) => Object.keys(scripts).filter((script) => picomatch.isMatch(script, pattern)));
}

const isLint = ({ purpose }: ScriptStep) => purpose === 'lint';

/** A step that runs a program. One that only prints gives nothing. */
function expandProgram({ manager }: Scripts, step: string): Expansion {
  const isUnwanted = /^exit \d/.test(step) || ASKS_FOR_ADVISORIES.test(step.replace(/^npx( -\S+)* /, ''));
  const tamed = isUnwanted ? undefined : asReadOnlyStep(step);
  const isSafe = tamed === step;
  if (!tamed || /^(echo\b[^;&|]*|true|:)$/.test(tamed)) return { steps: [], isSafe };
  const known = toolOf(tamed);
  const purpose = known?.purpose ?? (RUNS_OWN_LINTER.test(tamed) ? 'lint' : undefined);
  const run = outsideScript(manager, tamed);
  return { steps: [{ commands: [run], work: [run], purpose, tools: known ? [known.tool] : [] }], isSafe };
}

/** A step that runs other scripts, perhaps with variables set for them. Undefined for any other step. */
function expandCall(project: Scripts, step: string, callers: string[]): Expansion[] | undefined {
  const [variables, call] = splitAssignments(step.replace(/^cross-env\s+/, ''));
  return calledScripts(project, call)?.map((name) => {
    const { steps, isSafe } = expandScript(project, name, callers);
    // The shell would expand `$NAME` before it assigns.
    const assign = (command: string) =>
      variables && command.includes('$') ? `(export ${variables}&& ${command})` : variables + command;
    const withVariables = (inner: ScriptStep) => ({
      ...inner,
      commands: inner.commands.map(assign),
      work: inner.work.map(assign),
    });
    return { steps: steps.map(withVariables), isSafe };
  });
}

/** A script as gates: whole where it is one safe piece of work, and otherwise step by step. */
function expandScript(project: Scripts, name: string, callers: string[] = []): Expansion {
  const { manager, scripts } = project;
  if (!scripts[name] || callers.includes(name)) return { steps: [], isSafe: false };
  const parts = [`pre${name}`, name, `post${name}`]
    .flatMap((part) => splitSteps(scripts[part] ?? ''))
    .flatMap((step) => expandCall(project, step, [...callers, name]) ?? expandProgram(project, step));
  const steps = parts.flatMap((part) => part.steps);
  const isSafe = parts.every((part) => part.isSafe);

  const purpose = purposeOfName(name);
  const whole = runScript(manager, name);
  // A build is one piece of work, whatever it checks along the way.
  if (purpose === 'build' && isSafe && steps.length)
    return { steps: [{ commands: [whole], work: [whole], purpose, tools: [] }], isSafe };
  // A build is no mere step on the way to the formatter that follows it.
  const chains = purpose === 'build' ? [steps.filter((step) => !isLint(step)), steps.filter(isLint)] : [steps];
  const gates = chains.flatMap((some) => chain(some, purpose));
  return { steps: gates.map((gate) => (isSafe && gates.length === 1 ? { ...gate, commands: [whole] } : gate)), isSafe };
}

/** Each check becomes a gate of its own, after the steps that may have built what it needs. */
function chain(steps: ScriptStep[], purpose: ScriptStep['purpose']): ScriptStep[] {
  const before: ScriptStep[] = [];
  const gates: ScriptStep[] = [];
  const gate = (step: ScriptStep, as: ScriptStep['purpose']) => {
    const joined = (key: 'commands' | 'work') => [...before, step].flatMap((each) => each[key]);
    gates.push({ commands: joined('commands'), work: joined('work'), purpose: as, tools: step.tools });
  };
  steps.forEach((step, index) => {
    const isLast = index === steps.length - 1;
    // In a lint script, and at the end of a test script, a compiler is there for its errors.
    const checksTypes =
      step.purpose === 'build' && (purpose === 'lint' ? step.tools.includes('tsc') : isLast && purpose === 'test');
    if (isLint(step) || checksTypes) gate(step, 'lint');
    else if (step.purpose === 'test') gate(step, 'test');
    else if (isLast) gate(step, purpose ?? step.purpose);
    else before.push(step);
  });
  return gates;
}

const asCommands = (folder: Folder, evidence: string, { steps }: Expansion): DetectedCommand[] =>
  steps.flatMap(({ commands, work, purpose, tools }) =>
    purpose ? { ...found(folder, { purpose, run: commands.join(' && '), evidence }, tools), work } : [],
  );

export const commandsOfScript = (folder: Folder, project: Scripts, name: string): DetectedCommand[] =>
  asCommands(folder, 'package.json', expandScript(project, name));

/** Undefined unless the step does nothing but run the project's scripts. */
export const commandsOfCall = (folder: Folder, project: Scripts, step: string, evidence: string) =>
  calledScripts(project, step)?.flatMap((name) => asCommands(folder, evidence, expandScript(project, name)));
