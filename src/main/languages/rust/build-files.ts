import { restoreToml } from '../common/tables.ts';
import type { BuildFile } from '../language.ts';

export const buildFiles: BuildFile[] = [
  {
    files: /(^|\/)Cargo\.toml$/,
    measures: ({ sections }) => sections.length > 0,
    restore: ({ before, after }, { sections }) => restoreToml(before, after, sections),
  },
];
