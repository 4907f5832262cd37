import type { Language } from '../language.ts';
import { functions } from './functions.ts';
import { results } from './results.ts';
import { tests } from './tests.ts';
import { tools } from './tools.ts';

export const java: Language = {
  name: 'Java',
  syntaxes: [
    {
      grammar: 'java',
      load: () => import('@ast-grep/lang-java'),
      files: /\.java$/,
      functions,
      tests,
    },
  ],
  tools,
  results,
};
