import { splitIni } from '../common/ini.ts';
import { restoreToml } from '../common/tables.ts';
import type { BuildFile } from '../language.ts';

const DEPENDENCIES = /^(deps|extras|dependency_groups)\s*=.*\n(?:[ \t]+.*\n)*/gm;

function restoreIni(before: string, after: string, sections: string[]): string | undefined {
  const measures = ({ name }: { name: string }) =>
    sections.some((section) => name === section || name.startsWith(`${section}:`) || name.startsWith(`${section}-`));
  const now = splitIni(after);
  const old = splitIni(before).filter(measures);
  // A new tox environment is like a new script: nothing old reaches it.
  const isNewEnvironment = (name: string) =>
    name.startsWith('testenv:') && !/^testenv:py/.test(name) && !old.some((section) => section.name === name);
  const current = now.filter((section) => measures(section) && !isNewEnvironment(section.name));
  const settings = (list: typeof now) =>
    list
      .map(({ text }) => text.replace(DEPENDENCIES, '').replace(/^\s*([#;].*)?\n/gm, ''))
      .sort()
      .join('');
  if (settings(old) === settings(current)) return undefined;

  const restored = old.map(({ name, text }) => {
    const dependencies = now.find((section) => section.name === name)?.text.match(DEPENDENCIES);
    return dependencies ? text.replace(DEPENDENCIES, '') + dependencies.join('') : text;
  });
  return [...now.filter((section) => !current.includes(section)).map(({ text }) => text), ...restored].join('\n');
}

export const buildFiles: BuildFile[] = [
  {
    files: /(^|\/)pyproject\.toml$/,
    measures: ({ sections }) => sections.length > 0,
    restore: ({ before, after }, { sections }) => restoreToml(before, after, sections),
  },
  {
    files: /(^|\/)(setup\.cfg|tox\.ini)$/,
    measures: ({ sections }) => sections.length > 0,
    comesBack: true,
    restore: ({ before, after }, { sections }) => restoreIni(before, after, sections),
  },
];
