import type { EscapeRules } from './escapes.ts';
import { escapes as go } from './go/escapes.ts';
import { escapes as java } from './java/escapes.ts';
import { escapes as javascript } from './javascript/escapes.ts';
import { escapes as others } from './others/escapes.ts';
import { escapes as php } from './php/escapes.ts';
import { escapes as python } from './python/escapes.ts';
import { escapes as ruby } from './ruby/escapes.ts';
import { escapes as rust } from './rust/escapes.ts';
import { escapes as shell } from './shell/escapes.ts';

export const ESCAPE_RULES: EscapeRules[] = [javascript, python, go, rust, java, ruby, php, shell, others];
