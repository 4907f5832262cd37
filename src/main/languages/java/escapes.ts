import { type EscapeRules, patternsOf } from '../escapes.ts';

const files = /\.(java|kt)$/;

export const escapes: EscapeRules = {
  patterns: [
    ...patternsOf('suppression', files, /^(@SuppressWarnings\("all"\)|@file:Suppress\(.*\))/),
    ...patternsOf('runner-sniffing', files, /(?:forName|getProperty)\(\s*"(org\.junit|surefire|org\.gradle\.test)\b/),
    ...patternsOf('tampering', files, /\b(AssumptionViolatedException|TestAbortedException)\b/),
  ],
};
