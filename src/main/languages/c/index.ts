import type { Language } from '../language.ts';
import { tools } from './tools.ts';

export const c: Language = {
  name: 'C',
  syntaxes: [],
  tools,
};
