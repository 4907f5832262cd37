import type { Language } from '../language.ts';
import { functions } from './functions.ts';
import { results } from './results.ts';
import { tests } from './tests.ts';
import { tools } from './tools.ts';

export const shell: Language = {
  name: 'Shell',
  syntaxes: [
    {
      grammar: 'bash',
      load: () => import('@ast-grep/lang-bash'),
      files: /\.(sh|bash|bats)$/,
      shebang: /\b((ba|da|k)?sh|bats)\b/,
      functions,
      tests,
    },
  ],
  tools,
  results,
};
