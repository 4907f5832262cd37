import { type Arguments, programOf, skipFlags } from '../common/arguments.ts';
import { resolvePath } from '../common/sources.ts';
import type { Expander } from '../common/types.ts';

const SHELL = /^(sh|bash|dash|zsh|ksh|source|\.)$/;
const BUILD_WRAPPER = /^(gradlew|mvnw)$/;

export const isShellScript = (path: string, text = ''): boolean =>
  text.startsWith('#!') ? /^#!.*\b(ba|da|z|k)?sh\b/.test(text) : path.endsWith('.sh');

export const expandShellScript: Expander = async (argv, cwd, sources) => {
  const program = programOf(argv[0]);
  const flags: Arguments['flags'] = [];
  const byShell = SHELL.test(program);
  const [operand = '', ...args] = byShell ? skipFlags(argv.slice(1), ['-o', '-eo', '-euo'], flags) : argv;
  if (flags.some(({ name }) => /^-[a-z]*c$/.test(name))) return [{ text: operand, cwd, args: args.slice(1) }];
  if (!byShell && (!operand.includes('/') || BUILD_WRAPPER.test(program))) return undefined;

  const script = resolvePath(cwd, operand);
  const text = await sources.text(script);
  if (text === undefined) return undefined;
  return byShell || isShellScript(script, text) ? [{ text, cwd, script, args }] : undefined;
};
