import { z } from 'zod';
import { contains, type DetectedCommand, type Folder, foldersWith, found, withAncestors } from '../common/folder.ts';
import { asReadOnlyStep, splitSteps } from '../common/steps.ts';
import { commandsOfScript, type Manager, runScript, type Scripts } from './recon-scripts.ts';

const LOCK_FILES: [file: string, Manager][] = [
  ['pnpm-lock.yaml', 'pnpm'],
  ['yarn.lock', 'yarn'],
  ['bun.lock', 'bun'],
  ['bun.lockb', 'bun'],
  ['package-lock.json', 'npm'],
  ['npm-shrinkwrap.json', 'npm'],
];

/** For each kind of work, the first script that gives a command counts. */
const SCRIPT_NAMES = [
  ['build'],
  ['test', 'test:ci', 'test:unit', 'test:run', 'tests'],
  ['lint', 'lint:check', 'check'],
  ['typecheck', 'type-check', 'check-types', 'check:types', 'test:types'],
  ['format:check', 'fmt:check', 'prettier:check', 'check:format'],
];
const HANDS_OVER = /\b(turbo|lerna|nx|workspaces?)\b|\s(--(filter|recursive|prefix|cwd)|-(r|F|w|ws))\b/;
const MOST_PACKAGES_LISTED = 6;

const table = z.record(z.string(), z.string()).catch({});
const manifestSchema = z.looseObject({
  packageManager: z.string().catch(''),
  scripts: table,
  dependencies: table,
  devDependencies: table,
});

export const manifestOf = (folder: Folder) =>
  manifestSchema.safeParse(folder.readJson('package.json')).data ?? manifestSchema.parse({});

const isWorkspace = (folder: Folder) => folder.has('pnpm-workspace.yaml') || Boolean(manifestOf(folder).workspaces);
const lockOf = (folder: Folder, manager?: Manager) =>
  LOCK_FILES.find(([file, owner]) => folder.has(file) && (!manager || manager === owner));

/** Where packages are installed from: the package itself, or the workspace that it is part of. */
const installRoot = (folder: Folder) =>
  withAncestors(folder).find((at) => (at === folder && lockOf(at)) || isWorkspace(at)) ?? folder;

export function scriptsOf(folder: Folder): Scripts {
  const root = installRoot(folder);
  const declared = LOCK_FILES.find(([, manager]) => manifestOf(root).packageManager.startsWith(`${manager}@`));
  const manager = (declared ?? lockOf(root))?.[1] ?? (root.has('pnpm-workspace.yaml') ? 'pnpm' : 'npm');
  return { manager, scripts: manifestOf(folder).scripts };
}

const isModernYarn = (root: Folder) => root.has('.yarnrc.yml') || /^yarn@[2-9]/.test(manifestOf(root).packageManager);

function install(folder: Folder): DetectedCommand[] {
  const root = installRoot(folder);
  const { manager } = scriptsOf(root);
  const lock = lockOf(root, manager)?.[0];
  const { dependencies, devDependencies } = manifestOf(root);
  if (!Object.keys({ ...dependencies, ...devDependencies }).length && !isWorkspace(root)) return [];
  const frozen = manager === 'yarn' && isModernYarn(root) ? '--immutable' : '--frozen-lockfile';
  const locked = manager === 'npm' ? 'npm ci' : `${manager} install ${frozen}`;
  const unlocked = manager === 'npm' ? 'npm install --no-package-lock' : `${manager} install`;
  return [found(root, { purpose: 'install', run: lock ? locked : unlocked, evidence: lock ?? 'package.json' })];
}

function firstScript(folder: Folder, names: string[]): DetectedCommand[] {
  const project = scriptsOf(folder);
  return names.map((name) => commandsOfScript(folder, project, name)).find(({ length }) => length) ?? [];
}

/** One command for all the packages where there are many, provided that each one's script is safe as it is. */
function acrossPackages(root: Folder, packages: Folder[], names: string[]): DetectedCommand[] {
  const commands = packages.flatMap((folder) => firstScript(folder, names));
  const { manager } = scriptsOf(root);
  const [name = ''] = names;
  const [first] = commands;
  const run = {
    npm: `npm run ${name} --workspaces --if-present`,
    pnpm: `pnpm -r --if-present run ${name}`,
    yarn: isModernYarn(root) ? `yarn workspaces foreach -At run ${name}` : undefined,
    bun: `bun run --filter '*' ${name}`,
  }[manager];
  const uniform = commands.every((command) => command.run.endsWith(`&& ${runScript(manager, name)}`));
  if (!first || !run || !uniform || commands.length <= MOST_PACKAGES_LISTED) return commands;
  return [found(root, { purpose: first.purpose, run, evidence: 'package.json' }, first.tools)];
}

/** Whether a root script just starts the packages' own scripts, one of which watches or fixes files. */
function handsOverUnsafely(root: Folder, packages: Folder[], names: string[]): boolean {
  const name = names.find((each) => scriptsOf(root).scripts[each]) ?? '';
  const isUnsafe = (folder: Folder) =>
    splitSteps(manifestOf(folder).scripts[name] ?? '').some((step) => asReadOnlyStep(step) !== step);
  return HANDS_OVER.test(manifestOf(root).scripts[name] ?? '') && packages.some(isUnsafe);
}

export function recon(project: Folder): DetectedCommand[] {
  const packages = foldersWith(project, ['package.json']);
  const workspaces = packages.filter(isWorkspace);
  const isMember = (folder: Folder) => workspaces.some((workspace) => contains(workspace, folder));
  return packages
    .filter((folder) => !isMember(folder))
    .flatMap((root) => {
      const inside = packages.filter((folder) => contains(root, folder));
      const members = workspaces.includes(root) ? inside : [];
      const commands = SCRIPT_NAMES.flatMap((names) => {
        const own = handsOverUnsafely(root, inside, names) ? [] : firstScript(root, names);
        return own.length ? own : acrossPackages(root, members, names);
      });
      const names = Object.keys(manifestOf(root).scripts);
      const isForDocs = names.length > 0 && names.every((name) => /^docs?\b/.test(name));
      return commands.length || (root.place === '.' && !isForDocs) ? [...install(root), ...commands] : [];
    });
}

/** Node's own runner needs no manifest and no script. */
export function lastResort(project: Folder): DetectedCommand[] {
  const evidence = project
    .files()
    .find(
      (path) =>
        /^test\/.*\.[cm]?js$|^(\w+\/)?[^/]+\.test\.[cm]?js$/.test(path) && project.read(path).includes('node:test'),
    );
  return evidence ? [found(project, { purpose: 'test', run: 'node --test', evidence })] : [];
}
