import { join } from 'node:path';
import { z } from 'zod';
import { type Folder, readSmallFile, type Snippet } from '../../languages/common/folder.ts';
import { manifestOf } from '../../languages/javascript/recon.ts';
import { anyList, anyText, readYaml } from '../lenient.ts';

const HOOKS = ['pre-commit', 'pre-push'];

/** pre-commit's stock hooks, as the commands that check the same. */
const STOCK_HOOKS: Record<string, string> = {
  ruff: 'ruff check .',
  'ruff-check': 'ruff check .',
  'ruff-format': 'ruff format .',
  black: 'black .',
  isort: 'isort .',
  flake8: 'flake8 --extend-exclude .venv',
};

const preCommitSchema = z.object({
  repos: z.array(
    z.object({
      hooks: z.array(z.object({ id: anyText, entry: anyText, pass_filenames: z.boolean().catch(true) })).catch([]),
    }),
  ),
});
const job = z.object({ run: anyText });
const lefthookSchema = z.record(
  z.string(),
  z
    .object({ commands: z.record(z.string(), job).catch({}), jobs: z.array(job).catch([]) })
    .catch({ commands: {}, jobs: [] }),
);
const commandTable = z.record(z.string(), anyList).catch({});

/** These tools are handed the staged files. As a gate they get the folder, or the files that the pattern names. */
const onFiles = (command: string, pattern = '') =>
  pattern && /^prettier\b/.test(command)
    ? `${command} '${pattern.includes('/') ? '' : '**/'}${pattern}'`
    : `${command} .`;

/** What the project's commit hooks run. Goalpost's commits run no hook, so these become gates. */
export function hookSnippets(folder: Folder, gitCommonDir: string): Snippet[] {
  const snippets = (evidence: string, scripts: string[]) => scripts.map((script) => ({ folder, script, evidence }));
  const manifest = manifestOf(folder);
  const inManifest = [
    manifest['simple-git-hooks'],
    z.object({ hooks: z.unknown() }).safeParse(manifest.husky).data?.hooks,
  ];
  const lintStaged = (table: unknown) =>
    Object.entries(commandTable.parse(table)).flatMap(([pattern, commands]) =>
      commands.map((command) => onFiles(command, pattern)),
    );

  return [
    ...HOOKS.flatMap((hook) => [
      ...['.husky', '.githooks', '.hooks'].flatMap((dir) =>
        snippets(`${dir}/${hook}`, [folder.read(`${dir}/${hook}`)]),
      ),
      ...snippets(`.git/hooks/${hook}`, folder.at('..') ? [] : [readSmallFile(join(gitCommonDir, 'hooks', hook))]),
      ...snippets(
        'package.json',
        inManifest.flatMap((table) => commandTable.parse(table)[hook] ?? []),
      ),
      ...['lefthook.yml', '.lefthook.yml'].flatMap((file) => {
        const { commands = {}, jobs = [] } = readYaml(lefthookSchema, folder.read(file))?.[hook] ?? {};
        return snippets(
          file,
          [...Object.values(commands), ...jobs].map(({ run }) => run.replace(/\{\w*files\}/g, '.')),
        );
      }),
    ]),
    ...snippets('package.json', lintStaged(manifest['lint-staged'])),
    ...['.lintstagedrc', '.lintstagedrc.json', '.lintstagedrc.yml', '.lintstagedrc.yaml'].flatMap((file) =>
      snippets(file, lintStaged(readYaml(z.unknown(), folder.read(file)))),
    ),
    ...snippets(
      '.pre-commit-config.yaml',
      (readYaml(preCommitSchema, folder.read('.pre-commit-config.yaml'))?.repos ?? [])
        .flatMap(({ hooks }) => hooks)
        .map(({ id, entry, pass_filenames }) =>
          entry ? (pass_filenames ? onFiles(entry) : entry) : (STOCK_HOOKS[id] ?? ''),
        ),
    ),
  ];
}
