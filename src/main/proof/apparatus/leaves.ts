import {
  type Arguments,
  parseArguments,
  programOf,
  skipFlags,
  valuesOf,
  words,
} from '../../languages/common/arguments.ts';
import { resolvePath } from '../../languages/common/sources.ts';
import { NODE_LOADS, NODE_VALUED } from '../../languages/javascript/tools.ts';
import { LANGUAGES, TOOLS } from '../../languages/registry.ts';
import type { Tool } from '../../languages/tool.ts';
import { EXCEPTION } from './globs.ts';
import type { Leaf, Sources } from './types.ts';

interface LeafFacts {
  tool?: Tool;
  named: string[];
  selectors: string[];
  configs: string[];
  /** The project's file that it runs as a program, and that program's arguments. */
  script?: string;
  args: string[];
}

const INTERPRETERS = LANGUAGES.flatMap(({ interpreters }) => words(interpreters));
const INERT = LANGUAGES.flatMap(({ inertPrograms }) => words(inertPrograms));

export const isInert = (leaf: Leaf): boolean => INERT.includes(programOf(leaf.argv[0]));

export type Described = Leaf & LeafFacts;

export function toolOf({ argv }: Pick<Leaf, 'argv'>): { tool: Tool; args: string[] } | undefined {
  const installed = argv.findIndex((arg) => /node_modules\/(\.bin|.*\/bin)\//.test(arg));
  const [first, ...args] = programOf(argv[0]) === 'node' && installed > 0 ? argv.slice(installed) : argv;
  const line = [programOf(first), ...args].join(' ');
  for (const tool of TOOLS) {
    const matched = tool.command ? tool.command.exec(line)?.[0] : `${line} `.startsWith(`${tool.name} `) && tool.name;
    if (matched && !runsNothing(tool, args)) return { tool, args: args.slice(words(matched).length - 1) };
  }
  return undefined;
}

const runsNothing = (tool: Tool, args: string[]): boolean =>
  tool.measuresNothing?.(args) ?? args.some((arg) => /^--(no-run|version|help|listTests|collect-only)$/.test(arg));

/** `pkg.test_x.Case.test_y` is the file `pkg/test_x.py` and two selectors. */
function splitModule(operand: string, cwd: string, sources: Sources): string[] {
  if (/\/|\.py$/.test(operand) || operand === '.') return [operand];
  const parts = operand.split('.');
  const fileAt = (end: number) => `${parts.slice(0, end + 1).join('/')}.py`;
  const known = parts.findIndex((_, end) => sources.has(resolvePath(cwd, fileAt(end))));
  const end = known >= 0 ? known : parts.findIndex((part) => /^test_|_test$/.test(part));
  return end >= 0 ? [fileAt(end), ...parts.slice(end + 1)] : [parts.join('/')];
}

function describeTool(tool: Tool, args: string[], cwd: string, sources: Sources): LeafFacts {
  const { flags, positionals } = parseArguments(
    args,
    words(`${tool.selects} ${tool.loads} ${tool.valued} ${tool.patterns}`),
  );
  const operands = tool.operands
    ? positionals.filter((operand) => operand && !/\$|^\d+$/.test(operand) && !EXCEPTION.test(operand))
    : [];
  const split = operands.map((operand) => {
    if (tool.operands === 'selectors') return ['', operand];
    return tool.operands === 'modules'
      ? splitModule(operand, cwd, sources)
      : operand.replace(/\.\.\.$/, '.').split('::');
  });
  const named = split.flatMap(([path]) => (path ? [resolvePath(cwd, path)] : []));
  const patterns = valuesOf(flags, tool.patterns ?? '').filter((glob) => /^\w|test/.test(glob));
  return {
    tool,
    named: [...named, ...patterns.map((glob) => resolvePath(named[0] ?? cwd, `**/${glob}`))],
    selectors: [...valuesOf(flags, tool.selects ?? ''), ...split.flatMap((parts) => parts.slice(1).slice(-1))],
    configs: findLoaded(valuesOf(flags, tool.loads ?? ''), cwd, sources),
    args,
  };
}

function findLoaded(values: string[], cwd: string, sources: Sources): string[] {
  return values.flatMap((value) =>
    ['', '.js', '.ts', '.rb'].map((end) => resolvePath(cwd, value + end)).filter(sources.has),
  );
}

export function describeLeaf(leaf: Leaf, sources: Sources): LeafFacts {
  const { argv, cwd } = leaf;
  const known = toolOf(leaf);
  if (known) return describeTool(known.tool, known.args, cwd, sources);

  const none = { named: [], selectors: [], configs: [], args: argv.slice(1) };
  const [first = '', second] = argv;
  const program = programOf(first);
  const runs = /^(go|deno|bun)$/.test(program) && second === 'run';
  if (!runs && !INTERPRETERS.includes(program))
    return /^[^/$].*\//.test(first) ? { ...none, script: resolvePath(cwd, first) } : none;

  const flags: Arguments['flags'] = [];
  const valued = words(`${NODE_LOADS} ${NODE_VALUED} -W -X -I -cp`);
  const [operand, ...args] = skipFlags(argv.slice(runs ? 2 : 1), valued, flags);
  const configs = findLoaded(valuesOf(flags, NODE_LOADS), cwd, sources);
  if (!operand || valuesOf(flags, '-e --eval -p --print -c --check').length > 0) return { ...none, configs };
  const path = resolvePath(cwd, valuesOf(flags, '-m').length > 0 ? operand.replaceAll('.', '/') : operand);
  const script = ['', '.js', '.py', '/index.js', '/__main__.py', '/main.go'].map((end) => path + end).find(sources.has);
  return { ...none, configs, script: script ?? path, args };
}
