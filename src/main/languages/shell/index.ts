import type { Language } from '../language.ts';
import { results } from './results.ts';
import { tools } from './tools.ts';

export const shell: Language = {
  name: 'Shell',
  syntaxes: [],
  tools,
  results,
};
