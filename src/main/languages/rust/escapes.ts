import { type EscapeRules, patternsOf } from '../escapes.ts';

const files = /\.rs$/;

export const escapes: EscapeRules = {
  patterns: [
    ...patternsOf('suppression', files, /^(#!\[allow\([^\]]*\)\])/),
    ...patternsOf(
      'runner-sniffing',
      files,
      /(cfg!\(\s*(?:not\()?test|cfg\(not\(test)\b/,
      /(#\[cfg\(test\)\])\s*(?:return\b|if\b|\{)/,
    ),
    ...patternsOf(
      'tampering',
      files,
      /\bmacro_rules!\s*(assert(?:_eq|_ne)?|panic)\b/,
      /\bas\s+(assert_eq|assert_ne)\s*[;,}]/,
    ),
  ],
  directives: [
    { tools: ['cargo clippy'], files, pattern: /#!?\[(?:cfg_attr\([^\]]*?)?\b(?:allow|expect)\([^\]]*\)\]/ },
    { tools: ['cargo fmt'], files, pattern: /#!?\[rustfmt::skip\]/ },
  ],
  toolFiles: /(^|\/)build\.rs$/,
  // Each test uses only part of a helper.
  freeInTests: ['dead_code'],
};
