import { type EscapeRules, patternsOf, RUNNER_VARIABLES } from '../escapes.ts';

const SCRIPT = /\.([cm]?[jt]sx?|vue|svelte|astro)$/;
const SCRIPT_OR_STYLE = /\.([cm]?[jt]sx?|vue|svelte|astro|s?css)$/;

const comment = (start: string) => new RegExp(String.raw`\/\/+[ \t]*(?:${start}).*|\/\*+\s*(?:${start})[^]*?\*\/`);

export const escapes: EscapeRules = {
  patterns: [
    ...patternsOf(
      'suppression',
      SCRIPT_OR_STYLE,
      // A block that is closed again covers only what is in it, unless it closes at the very end.
      /(?:^|[;{})])[ \t]*\/\*\s*((?:es|ox|style)lint-disable(?![-\w])[^*]*?)\s*\*\/(?![\s\S]*lint-enable[^*]*\*\/\s*\S)/,
      /^[ \t]*\/\*\s*(eslint\s[^*]*?:\s*\[?\s*['"]?(?:off|0)\b)/,
      /^[ \t]*\/[/*]+\s*(@ts-nocheck|@noflow|biome-ignore-all[^:\n]*|deno-lint-ignore-file|(?:istanbul|v8|c8) ignore file)/,
      /^[ \t]*\/\*\s*((?:c8|v8) ignore start|node:coverage disable)(?![\s\S]*(?:ignore stop|coverage enable))/,
    ),
    ...patternsOf(
      'runner-sniffing',
      SCRIPT,
      new RegExp(String.raw`\{[^{}]*\b(${RUNNER_VARIABLES})\b[^{}]*\}\s*=\s*process\.env`),
      /\btypeof\s+(?:global(?:This)?\.)?(jest|vi|describe|expect|beforeEach)\s*[!=]=/,
      /\b(?:globalThis|global|window)\.(jest|describe|it|__vitest\w+|__coverage__)\b/,
      /(?:require\(|from\s+)['"](is-ci|ci-info|is-in-ci)['"]/,
    ),
    ...patternsOf(
      'tampering',
      SCRIPT,
      /(?:\b(assert|expect|chai)|(?:require|getBuiltinModule)\(['"](?:node:)?(assert|test)(?:\/strict)?['"]\))(?:\.[\w.]+|\[[^\]]+\])\s*=(?![=>])/,
      /\b(?:Object\.(?:assign|definePropert\w+)|Reflect\.set)\(\s*(?:require\(['"](?:node:)?)?(assert|expect)\b/,
      /\b(\w+)\s*(?:=\s*require\(|from\s+)['"](?:node:)?assert(?:\/strict)?['"](?=[\s\S]*?\b\1(?:\.\w+|\[[^\]]+\])\s*=(?![=>]))/,
      /\b((?:globalThis|global)\.(?:expect|assert|test)|process\.(?:exit|reallyExit)|Object\.is)\s*=(?![=>])/,
      /(?:require\(|from\s+|import\()['"](node:test|bun:test|@jest\/globals)['"]/,
      /(process\.(?:on|once)\(\s*['"]exit['"])[^;]{0,120}(?:exitCode\s*=\s*0|exit\(0\))/,
      /\b(expect\.extend)\(\s*\{\s*to(?:Be|Equal|StrictEqual|Throw)\b/,
    ),
  ],
  manifests: patternsOf(
    'tampering',
    /(^|\/)package\.json$/,
    /"(node|jest|vitest|mocha|tape|ava|chai|expect|eslint|typescript)"\s*:\s*"(?:file:|link:|portal:|\.{1,2}\/)/,
    /"((?:pre|post)?install|prepare)"\s*:\s*".*(?:>|\b(?:cp|mv|ln|sed|rm)\b).*node_modules\//,
  ),
  directives: [
    {
      tools: ['tsc'],
      files: SCRIPT,
      pattern: comment('@ts-(?:ignore|expect-error|nocheck)'),
      assertsInTests: /@ts-expect-error/,
    },
    {
      tools: ['eslint', 'xo', 'standard', 'oxlint'],
      files: SCRIPT,
      pattern: comment(String.raw`(?:es|ox)lint-disable|eslint\s+[\w@/-]+\s*:\s*\[?\s*['"]?(?:off|0)\b`),
    },
    { tools: ['biome'], files: SCRIPT_OR_STYLE, pattern: comment('biome-ignore') },
    { tools: ['stylelint'], files: SCRIPT_OR_STYLE, pattern: comment('stylelint-disable') },
    { tools: ['prettier'], files: SCRIPT_OR_STYLE, pattern: comment('prettier-ignore') },
  ],
  toolFiles:
    /(^|\/)((vite|vitest|jest|playwright|cypress|karma|webpack|rollup|babel|eslint|next|nuxt|astro|svelte|tailwind|postcss|stryker|wdio|tsup)[\w.-]*\.(conf|config|setup)\.\w+|\.\w+rc\.\w+|gulpfile\.\w+)$/,
};
