import { type EscapeRules, patternsOf } from '../escapes.ts';

const files = /\.go$/;

export const escapes: EscapeRules = {
  patterns: [
    ...patternsOf(
      'suppression',
      files,
      /^\/\/\s*(lint:file-ignore \S+)/,
      /^\/\/\s*(nolint\S*).*\n(?:\/\/.*\n)*package /,
    ),
    ...patternsOf('runner-sniffing', files, /\b(testing\.Testing)\(|(flag\.Lookup\("test\.)/),
  ],
  manifests: patternsOf('tampering', /(^|\/)go\.mod$/, /\b(testify|gomega|go-cmp|gotest\.tools)\b.*=>\s*\.{1,2}\//),
  directives: [
    { tools: ['golangci-lint', 'staticcheck'], files, pattern: /\/\/\s*(?:nolint|lint:(?:file-)?ignore|#nosec)\b.*/ },
  ],
};
