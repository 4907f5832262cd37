import { existsSync } from 'node:fs';
import { readNamedText } from '../inputs.ts';

/** Empty where there is no such file. */
export const readIfThere = (path: string): string => (existsSync(path) ? readNamedText(path, 'plan') : '');
