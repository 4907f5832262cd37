import type { Language } from '../language.ts';
import { functions } from './functions.ts';
import { results } from './results.ts';
import { tests } from './tests.ts';
import { tools } from './tools.ts';

export const ruby: Language = {
  name: 'Ruby',
  syntaxes: [
    {
      grammar: 'ruby',
      load: () => import('@ast-grep/lang-ruby'),
      files: /\.rb$/,
      shebang: /\bruby\b/,
      functions,
      tests,
    },
  ],
  tools,
  results,
};
