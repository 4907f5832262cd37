import type { Language } from '../language.ts';
import { functions } from './functions.ts';
import { inlineTests } from './inline-tests.ts';
import { results } from './results.ts';
import { tests } from './tests.ts';
import { tools } from './tools.ts';

export const rust: Language = {
  name: 'Rust',
  syntaxes: [
    {
      grammar: 'rust',
      load: () => import('@ast-grep/lang-rust'),
      files: /\.rs$/,
      functions,
      tests,
      inlineTests,
    },
  ],
  tools,
  results,
};
