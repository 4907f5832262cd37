import { chmodSync, mkdtempSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { discardFolder } from '../../files.ts';

/**
 * `setup` has the registries' tokens, and an agent reads what it leaves. Disposing of this overwrites them in every file
 * that was written to these folders meanwhile. `tmp` must be hidden from the sandbox.
 */
export function watchForTokens(tokens: string[], folders: string[], tmp: string): AsyncDisposable | undefined {
  if (tokens.length === 0) return undefined;
  const own = mkdtempSync(join(tmp, 'k'));
  const list = join(own, 'tokens');
  writeFileSync(list, tokens.join('\n'));
  return {
    async [Symbol.asyncDispose]() {
      const { execa } = await import('execa');
      const search = ['-type', 'f', '-cnewer', list, '-exec', 'grep', '-lF', '--null', '-f', list, '{}', '+'];
      const { stdout } = await execa('find', [...folders, ...search], { reject: false, env: { LC_ALL: 'C' } });
      discardFolder(own);
      for (const file of stdout.split('\0').filter(Boolean)) {
        const bytes = readFileSync(file);
        for (const token of tokens)
          for (let at = bytes.indexOf(token); at >= 0; at = bytes.indexOf(token, at + 1))
            bytes.fill('*', at, at + Buffer.byteLength(token));
        const { mode } = statSync(file);
        chmodSync(file, 0o600);
        writeFileSync(file, bytes);
        chmodSync(file, mode);
      }
    },
  };
}
