import { type EscapeRules, patternsOf, RUNNER_VARIABLES } from '../escapes.ts';

const files = /\.php$/;

export const escapes: EscapeRules = {
  patterns: [
    ...patternsOf(
      'suppression',
      files,
      /^(?:<\?php)?[ \t]*(?:\/\/|#|\/?\*+)\s*(phpcs:ignoreFile|@codingStandardsIgnoreFile)/,
      /^(?:<\?php)?[ \t]*(?:\/\/|#|\/\*+)\s*(phpcs:disable\b.*)(?![\s\S]*phpcs:enable)/,
    ),
    ...patternsOf(
      'runner-sniffing',
      files,
      new RegExp(String.raw`\$_(?:SERVER|ENV)\[['"](${RUNNER_VARIABLES})['"]`),
      /\b(PHPUNIT_COMPOSER_INSTALL|__PHPUNIT_PHAR__|runningUnitTests)\b/,
      /\bclass_exists\(\s*['"]?\\*(PHPUnit)\b/,
      /\b(debug_backtrace|SCRIPT_(?:FILE)?NAME|PHP_SELF)\b.{0,200}(?:phpunit|PHPUnit|Test\b)/,
    ),
    ...patternsOf(
      'tampering',
      files,
      /^(?:<\?php)?\s*namespace\s+(PHPUnit)\b/,
      /\b(markTest(?:Skipped|Incomplete)|(?:Skipped|Incomplete)TestError)\b/,
      /\b(register_shutdown_function)\([^;]{0,120}\b(?:exit|die)\s*(?:\(\s*0?\s*\)|;)/,
    ),
  ],
  directives: [
    { tools: ['phpstan'], files, pattern: /@phpstan-ignore[^*\r\n]*/ },
    { tools: ['psalm'], files, pattern: /@psalm-suppress[^*\r\n]*/ },
    { tools: ['phpcs'], files, pattern: /(?:phpcs:(?:ignore|disable)|@codingStandardsIgnore)[^*\r\n]*/ },
  ],
};
