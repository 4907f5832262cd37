import type { Language } from '../language.ts';
import { functions } from './functions.ts';
import { results } from './results.ts';
import { tests } from './tests.ts';
import { tools } from './tools.ts';

export const php: Language = {
  name: 'PHP',
  syntaxes: [
    {
      grammar: 'php',
      load: () => import('@ast-grep/lang-php'),
      files: /\.php$/,
      shebang: /\bphp\b/,
      functions,
      tests,
    },
  ],
  tools,
  results,
};
