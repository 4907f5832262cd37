import type { Language } from '../language.ts';
import { results } from './results.ts';
import { tools } from './tools.ts';

export const php: Language = {
  name: 'PHP',
  syntaxes: [],
  tools,
  results,
};
