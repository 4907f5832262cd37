import { linter, runner, type Tool } from '../tool.ts';

const CARGO_FILES = '.cargo/config .cargo/config.toml';

export const tools: Tool[] = [
  runner('cargo test', {
    namesTests: 'in-output',
    command: /^cargo( \+\S+| -\S+)* (test|t|nextest run|bench|llvm-cov|tarpaulin)( |$)/,
    selects: '--test',
    valued:
      '-p --package -F --features --manifest-path --bin --example --target -j --skip --test-threads --profile --exclude --color',
    operands: 'selectors',
    files: `${CARGO_FILES} .config/nextest.toml`,
    sections:
      'test bench lib.test lib.doctest lib.harness package.autotests profile.test profile.dev.debug-assertions profile.dev.overflow-checks',
  }),
  linter('cargo clippy', `{,.}clippy.toml ${CARGO_FILES}`, { sections: 'lints workspace.lints' }),
  linter('cargo fmt', '{,.}rustfmt.toml'),
];
