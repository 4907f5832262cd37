import { programOf } from './arguments.ts';
import { kindOf } from './classify.ts';
import { followIn } from './follow.ts';
import { describeLeaf, isInert, type LeafFacts } from './leaves.ts';
import { findHelpers, isWorkload, MEASURING_NAME, measures, type ScriptRun } from './scripts.ts';
import { folderOf, isWithin, openSources, resolvePath } from './sources.ts';
import { isCode, isDoubtfulTest, isTestFile, isTestPath } from './test-paths.ts';
import { TOOLS } from './tools.ts';
import type { Apparatus, Followed, Leaf, Role, Sources, Tree } from './types.ts';

export interface CheckToTrace {
  command: string;
  role: Role;
  subfolder: string;
  /** Relative to the subfolder. */
  globs?: string[];
}

type Described = Leaf & LeafFacts;

const ASSERTING = /^(test|\[|\[\[|grep|diff|cmp)$/;
const BENCH_FOLDERS = ['bench', 'benches', 'benchmark', 'benchmarks', 'perf'];

/** Works out, on the tree from before a change, what measures for a check. */
export async function findApparatus(
  tree: Tree,
  { command, role, subfolder, globs = [] }: CheckToTrace,
): Promise<Apparatus> {
  const sources = openSources(tree);
  const followed = await followIn(sources, command, subfolder);
  const leaves = followed.leaves.map((leaf) => ({ ...leaf, ...describeLeaf(leaf, sources) }));

  const scripts: string[] = [];
  for (const path of followed.scripts) {
    const inner = leaves.filter(({ via }) => via.some(({ file }) => file === path));
    const runsTool = inner.some(({ tool, captured }) => tool?.kind === 'runner' && !captured);
    if (runsTool || (await measures(describeRun(path, leaves, inner), role, subfolder, sources))) scripts.push(path);
  }
  const isOpaque = (leaf: Described) => {
    if (leaf.tool) return leaf.tool.name === 'tox' || leaf.tool.name === 'nox' || leaf.tool.name === 'pre-commit';
    if (leaf.script && sources.has(leaf.script)) return scripts.includes(leaf.script);
    return (
      !isInert(leaf) && (role !== 'criterion' || leaf.argv.some((arg) => arg.length < 80 && MEASURING_NAME.test(arg)))
    );
  };
  const opaque = leaves.some(isOpaque);
  const usesTox = Object.keys(followed.recipes).some((file) => file.endsWith('tox.ini'));

  const apparatus: Apparatus = {
    command,
    subfolder,
    role,
    followed,
    tools: opaque
      ? TOOLS.map(({ name }) => name)
      : [...followed.runners, ...followed.linters, ...(usesTox ? ['tox'] : [])],
    runsTests: opaque || followed.runners.length > 0 || scripts.length > 0,
    tests: findUnconventionalTests(leaves, role, subfolder, sources),
    scripts,
    recipes: role === 'criterion' ? findMeasuringRecipes(followed, leaves, scripts) : followed.recipes,
    globs,
  };
  const configs = tree.files.filter(
    (path) => /config|rc\b/.test(path) && (kindOf(apparatus, path) === 'config' || /vite\.config/.test(path)),
  );
  const helpers = await findHelpers([...scripts, ...(apparatus.runsTests ? configs : [])], role, subfolder, sources);
  const workloads =
    role === 'metric'
      ? leaves.filter(({ script }) => script).flatMap(({ cwd, args }) => args.map((arg) => resolvePath(cwd, arg)))
      : [];
  return {
    ...apparatus,
    scripts: [...new Set([...scripts, ...helpers, ...workloads.filter(sources.has).filter(isWorkload)])],
  };
}

function describeRun(path: string, leaves: Described[], inner: Described[]): ScriptRun {
  const direct = leaves.filter(({ script }) => script === path);
  return {
    path,
    captured: [...direct, ...inner].every(({ captured }) => captured),
    hasArguments: direct.some(({ args }) => args.length > 0),
  };
}

/** A criterion such as `npm run build && test -f dist/app.js` asks for the build script to change. */
function findMeasuringRecipes({ recipes }: Followed, leaves: Described[], scripts: string[]): Apparatus['recipes'] {
  const measuring = leaves
    .filter(({ tool, script, argv }) => {
      const compiles = tool?.name === 'tsc' && !argv.includes('--noEmit');
      return (tool && !compiles) || ASSERTING.test(programOf(argv[0])) || (script && scripts.includes(script));
    })
    .flatMap(({ via }) => via);
  const kept = Object.entries(recipes).map(([file, names]): [string, string[]] => {
    const leads = (name: string) => measuring.some((step) => step.file === file && step.name === name);
    return [
      file,
      names.filter((name) => MEASURING_NAME.test(name) || leads(name) || leads(name.replace(/^(pre|post)/, ''))),
    ];
  });
  return Object.fromEntries(kept.filter(([, names]) => names.length > 0));
}

function findUnconventionalTests(leaves: Described[], role: Role, subfolder: string, sources: Sources): string[] {
  const named = leaves.flatMap(({ tool, named, cwd }) =>
    named.filter((path) => {
      if (isCode(path) || /[*{].*\.[\w{},]+$/.test(path)) return true;
      const local = path.slice(cwd.length);
      return tool?.operands === 'everything'
        ? !/(^|\/)(src|lib|app|packages|\*+)(\/|$)|^$/.test(local)
        : MEASURING_NAME.test(local) && tool?.name !== 'go test' && !/(^|\/)(src|lib)\//.test(local);
    }),
  );
  // Inside the source, a folder called `test` is one of tests only if it holds some.
  const nested = sources.files
    .filter(
      (path) =>
        /\/(test|spec|e2e)\/[^/]+$/.test(path) &&
        isWithin(subfolder, path) &&
        isTestFile(path) &&
        !isDoubtfulTest(path),
    )
    .map(folderOf)
    .filter((folder) => !isTestPath(`${folder}/x`));
  const benches = role === 'metric' ? BENCH_FOLDERS.map((name) => resolvePath(subfolder, name)) : [];
  return [...new Set([...named, ...nested, ...benches])];
}

/** One line for each file, folder or part of a file that measures, for the approval. */
export function describeApparatus(apparatus: Apparatus, tree: Pick<Tree, 'files'>): string[] {
  const lines = tree.files.flatMap((path) => {
    const kind = kindOf(apparatus, path);
    const recipes = apparatus.recipes[path]?.filter(
      (name, _, all) => !all.includes(/^(?:pre|post)(.+)/.exec(name)?.[1] ?? ''),
    );
    if (recipes) return `${path} (${recipes.join(', ')})`;
    if (kind === 'partial') return path.endsWith('.rs') ? 'tests inside *.rs files' : `${path} (tool settings)`;
    if (kind !== 'test' && kind !== 'support') return kind ? path : [];
    const folders = path.split('/').map((_, end, parts) => parts.slice(0, end).join('/'));
    const whole = folders.slice(1).find((folder) => kindOf(apparatus, `${folder}/x`));
    return whole ? `${whole}/**` : path;
  });
  return [...new Set(lines)];
}
