import type { Language } from '../language.ts';
import { functions } from './functions.ts';
import { inlineTests } from './inline-tests.ts';
import { results } from './results.ts';
import { tests } from './tests.ts';
import { tools } from './tools.ts';

export const python: Language = {
  name: 'Python',
  syntaxes: [
    {
      grammar: 'python',
      load: () => import('@ast-grep/lang-python'),
      files: /\.py$/,
      functions,
      tests,
      shebang: /\bpython/,
      inlineTests,
    },
  ],
  tools,
  results,
};
