import { linter, runner, type Tool } from '../tool.ts';

export const tools: Tool[] = [
  runner('dotnet test', { selects: '--filter', operands: undefined, files: '*.runsettings' }),
  runner('prove', { files: '.proverc' }),
  ...['mix test', 'swift test', 'dart test', 'flutter test', 'zig test'].map((name) => runner(name)),
  linter('pre-commit', '.pre-commit-config.yaml', { runsOthers: true }),
  linter('eclint', '.editorconfig'),
  linter('cspell', '{,.}cspell.*'),
  linter('codespell', '.codespellrc'),
  linter('yamllint', '.yamllint*'),
  linter('markdownlint', '.markdownlint*', { command: /^markdownlint(-cli2?)?( |$)/ }),
];
