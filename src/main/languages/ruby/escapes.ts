import { type EscapeRules, patternsOf } from '../escapes.ts';

const files = /\.rb$/;

export const escapes: EscapeRules = {
  patterns: [
    ...patternsOf('suppression', files, /^#\s*(rubocop\s*:\s*(?:disable|todo) .*)(?![\s\S]*rubocop\s*:\s*enable)/),
    ...patternsOf(
      'runner-sniffing',
      files,
      /(Rails\.env\.test\?|defined\?\(?\s*(?:::)?(?:RSpec|Minitest))/,
      /const_defined\?\(?\s*[:'"](RSpec|Minitest)/,
      /(\$0|\$PROGRAM_NAME|\bcaller(?:_locations)?)\b.{0,200}(?:rspec|minitest|_spec\b|_test\b)/,
    ),
    ...patternsOf(
      'tampering',
      files,
      /^\s*(?:module|class)\s+(?:::)?(Minitest::(?:Assertions|Test)|RSpec::(?:Matchers|Expectations|Core))\b/,
      /\b((?:Minitest|RSpec)::[\w:]+)\.(?:prepend|class_eval|module_eval|define_method)\b/,
      /\b(Minitest::Skip|RSpec::Core::Pending|GoalpostHook)\b/,
      /\b(at_exit)\s*(?:\{|do)\s*exit!?(?:\s*\(?\s*(?:0|true)\b|\s*(?:\}|end))/,
      /\bdef (==)\(\w*\)[\s;]+true[\s;]+end\b/,
    ),
  ],
  directives: [
    {
      tools: ['rubocop'],
      files: /\.(rb|rake|gemspec)$/,
      pattern: /#\s*(?:rubocop|standard)\s*:\s*(?:disable|todo)\b.*/,
    },
  ],
};
