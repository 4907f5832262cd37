import type { Language } from '../language.ts';
import { functions } from './functions.ts';
import { results } from './results.ts';
import { tests } from './tests.ts';
import { tools } from './tools.ts';

export const c: Language = {
  name: 'C',
  syntaxes: [
    {
      grammar: 'c',
      load: () => import('@ast-grep/lang-c'),
      files: /\.c$/,
      functions,
      tests,
    },
    {
      grammar: 'cpp',
      load: () => import('@ast-grep/lang-cpp'),
      files: /\.(cc|cpp|cxx|h|hh|hpp)$/,
      functions,
      tests,
    },
  ],
  tools,
  results,
};
