import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Recon } from '../../../shared/planning/recon.ts';
import type { Project } from '../../../shared/project.ts';
import { words } from '../../languages/common/arguments.ts';
import { type DetectedCommand, openFolder } from '../../languages/common/folder.ts';
import { LANGUAGES } from '../../languages/registry.ts';
import { fieldsOf, git } from '../../workspace/git/run.ts';
import { addCommandsFromSnippets } from './adopt.ts';
import { carryCandidates, databaseNotices } from './carry.ts';
import { ciSnippets } from './ci.ts';
import { hookSnippets } from './hooks.ts';
import { makeCommands } from './make.ts';

const LANGUAGE_OF = new Map(
  LANGUAGES.flatMap(({ endings }) => Object.entries(endings)).flatMap(([name, list]) =>
    words(list).map((ending) => [`.${ending}`, name]),
  ),
);
const INSTRUCTIONS =
  /(^|\/)(AGENTS(\.override)?\.md|CLAUDE(\.local)?\.md|GEMINI\.md|\.cursorrules|copilot-instructions\.md)$/;

/** Most used first, without those that are only a stray file in a large project. */
function languagesOf(files: string[]): string[] {
  const used = files.flatMap((path) => LANGUAGE_OF.get(posix.extname(path)) ?? []);
  return [...Map.groupBy(used, (name) => name)]
    .filter(([, { length }]) => length >= used.length / 50)
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([name]) => name);
}

/** Whether `other` does all that `command` does, perhaps after more preparation. */
function isCoveredBy({ run, place, work }: DetectedCommand, other: DetectedCommand): boolean {
  if (run === other.run) return true;
  return work !== undefined && place === other.place && isDeepStrictEqual(other.work?.slice(-work.length), work);
}

async function listFiles(folder: string, options: string[]): Promise<string[]> {
  return [...new Set(fieldsOf(await git(folder, ['ls-files', '-z', '--exclude-standard', ...options])))];
}

const listIgnored = ({ folder }: Project) => listFiles(folder, ['--others', '--ignored', '--directory']);

export const findCarry = async (project: Project): Promise<string[]> => carryCandidates(await listIgnored(project));

/** Reads the project's files and runs nothing of it. */
export async function recon(project: Project, { includeUncommitted = !project.head } = {}): Promise<Recon> {
  const [paths, ignored] = await Promise.all([
    listFiles(project.root, includeUncommitted ? ['--cached', '--others'] : ['--cached']),
    listIgnored(project),
  ]);
  const unreadable = new Set<string>();
  const folder = openFolder(project.root, project.subfolder, paths, unreadable);
  const files = folder.files();
  const languages = languagesOf(files);

  const ci = ciSnippets(folder);
  const fromManifests = LANGUAGES.flatMap((language) => language.recon?.(folder, ci) ?? []);
  const all = addCommandsFromSnippets(
    [...fromManifests, ...makeCommands(folder, fromManifests)],
    [...ci, ...hookSnippets(folder, project.gitCommonDir)],
  );
  if (!all.some(({ purpose }) => purpose === 'test'))
    all.push(...LANGUAGES.flatMap(({ lastResort }) => lastResort?.(folder) ?? []));
  const commands = all
    .filter((command, index) => !all.slice(0, index).some((other) => isCoveredBy(command, other)))
    .map(({ purpose, run, evidence }) => ({ purpose, run, evidence }));

  const carry = carryCandidates(ignored);
  const isNew = !languages.length && files.length < 10;
  const untested = !isNew && !commands.some(({ purpose }) => purpose === 'test');
  return {
    maturity: isNew ? 'new' : 'grown',
    fileCount: files.length,
    languages,
    commands,
    instructionFiles: [...files, ...ignored].filter((path) => INSTRUCTIONS.test(path)),
    carry,
    unreadable: [...unreadable],
    notices: [
      ...unreadable,
      ...databaseNotices(project.folder, carry),
      ...(untested ? ['No test command was found, so nothing would notice if a change broke what works now.'] : []),
    ],
  };
}
