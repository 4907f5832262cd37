import type { Language } from '../language.ts';
import { functions } from './functions.ts';
import { results } from './results.ts';
import { tests } from './tests.ts';
import { tools } from './tools.ts';

export const go: Language = {
  name: 'Go',
  syntaxes: [
    {
      grammar: 'go',
      load: () => import('@ast-grep/lang-go'),
      files: /\.go$/,
      functions,
      tests,
    },
  ],
  tools,
  results,
};
