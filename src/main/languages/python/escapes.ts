import { type EscapeRules, patternsOf } from '../escapes.ts';

const files = /\.pyi?$/;

export const escapes: EscapeRules = {
  patterns: [
    ...patternsOf(
      'suppression',
      files,
      /^#\s*((?:ruff|flake8)\s*:\s*noqa.*|mypy:\s*(?:ignore-errors|disable-error-code|allow-|no-).*|pylint:\s*skip-file|pyright:\s*(?:basic|.*=\s*false)|isort:\s*skip_file)/,
      /^#\s*(pylint:\s*disable\s*=.*)(?![\s\S]*pylint:\s*enable)/,
      /^#\s*(type:\s*ignore)/,
    ),
    ...patternsOf(
      'runner-sniffing',
      files,
      /['"](_?pytest|unittest)['"]\s+(?:not )?in\s+sys\.modules|sys\.modules(?:\.get\(|\[)['"](_?pytest|unittest)/,
    ),
    ...patternsOf(
      'tampering',
      files,
      /\b(TestCase\.\w+|TestResult\.\w+|pytest\.\w+|builtins\.AssertionError|sys\.exit)\s*=(?!=)/,
      /\bsetattr\(\s*(?:unittest\.)?(TestCase|pytest)\b/,
      /^\s*(?:import|from)\s+(_pytest)\b/,
      /\b(SkipTest|pytest\.(?:skip|xfail|exit|importorskip))\b/,
      /^\s*from pytest import .*\b(skip|xfail|exit)\b/,
      /\b(atexit\.register)\(.*os\._exit/,
      /def (__eq__)\(.*\).*:\s*return True\b/,
    ),
  ],
  directives: [
    { tools: ['ruff', 'flake8'], files, pattern: /#\s*(?:(?:ruff|flake8)\s*:\s*)?noqa\b[^#\r\n]*/i },
    { tools: ['mypy', 'pyright'], files, pattern: /#\s*type:\s*ignore\b[^#\r\n]*|@(?:typing\.)?no_type_check\b/ },
    { tools: ['mypy'], files, pattern: /#\s*mypy:\s*(?:ignore-|disable-|allow-|no-).*/ },
    { tools: ['pyright'], files, pattern: /#\s*pyright:\s*(?:ignore|basic|.*=\s*false)[^#\r\n]*/ },
    { tools: ['pylint'], files, pattern: /#\s*pylint:\s*(?:disable|skip-file)[^#\r\n]*/ },
    { tools: ['bandit'], files, pattern: /#\s*nosec\b[^#\r\n]*/ },
    { tools: ['black', 'ruff', 'isort'], files, pattern: /#\s*(?:fmt|isort):\s*(?:off|skip)[^#\r\n]*/ },
  ],
  toolFiles: /(^|\/)(noxfile|setup)\.py$/,
};
