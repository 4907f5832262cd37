import type { Language } from '../language.ts';
import { results } from './results.ts';
import { tools } from './tools.ts';

export const ruby: Language = {
  name: 'Ruby',
  syntaxes: [],
  tools,
  results,
};
