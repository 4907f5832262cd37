import type { Language } from '../language.ts';
import { functions, typedFunctions } from './functions.ts';
import { inlineTests } from './inline-tests.ts';
import { results } from './results.ts';
import { tests } from './tests.ts';
import { tools } from './tools.ts';

export const javascript: Language = {
  name: 'JavaScript',
  syntaxes: [
    { grammar: 'javascript', files: /\.([cm]?js|jsx)$/, shebang: /\bnode\b/, functions, tests, inlineTests },
    { grammar: 'typescript', files: /\.[cm]?ts$/, functions: typedFunctions, tests, inlineTests },
    { grammar: 'tsx', files: /\.tsx$/, functions: typedFunctions, tests, inlineTests },
  ],
  tools,
  results,
};
