import type { Language } from '../language.ts';
import { results } from './results.ts';
import { tools } from './tools.ts';

export const c: Language = {
  name: 'C',
  syntaxes: [],
  tools,
  results,
};
