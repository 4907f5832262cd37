import type { Language } from '../language.ts';
import { tools } from './tools.ts';

export const others: Language = {
  name: 'Others',
  syntaxes: [],
  tools,
};
