import type { Language } from '../language.ts';
import { tools } from './tools.ts';

export const shell: Language = {
  name: 'Shell',
  syntaxes: [],
  tools,
};
