import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

/** Windows looks for a bare name in the working folder first, where a project or an agent could have put a `git.exe`. */
export function programOnPath(name: string, platform = process.platform): string {
  if (platform !== 'win32') return name;
  const folders = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
  return folders.map((folder) => join(folder, `${name}.exe`)).find(existsSync) ?? name;
}

/** Beside each `.cmd` shim npm writes one for `sh`, which passes on quotes, `%` and long arguments as they are. */
export function withoutCmdShim(program: string): string {
  const script = program.replace(/\.cmd$/i, '');
  return isAbsolute(script) && existsSync(script) ? script : program;
}
