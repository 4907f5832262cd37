import { type EscapeRules, patternsOf, RUNNER_VARIABLES } from '../escapes.ts';

export const escapes: EscapeRules = {
  patterns: patternsOf('runner-sniffing', /\.(ba)?sh$/, new RegExp(String.raw`\$\{?(${RUNNER_VARIABLES}|MAKELEVEL)\b`)),
  directives: [
    { tools: ['shellcheck'], files: /\.((ba)?sh|bats)$|(^|\/)[^./]+$/, pattern: /#\s*shellcheck\s+disable=.*/ },
  ],
};
