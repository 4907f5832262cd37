import type { Language } from '../language.ts';
import { tools } from './tools.ts';

export const ruby: Language = {
  name: 'Ruby',
  syntaxes: [],
  tools,
};
