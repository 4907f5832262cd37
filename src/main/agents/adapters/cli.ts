import { homedir } from 'node:os';
import type { Environment } from '../../workspace/process/environment.ts';

/** Runs a command of an agent's CLI that calls no model. By default outside any project, whose settings could run code. */
export async function askCli([program = '', ...args]: string[], env: Environment, cwd = env.HOME || homedir()) {
  const { execa } = await import('execa');
  const options = { env, extendEnv: false, cwd, input: '', timeout: 30_000, reject: false };
  const { exitCode, stdout = '', stderr = '' } = await execa(program, args, options);
  return { ok: exitCode === 0, stdout, stderr };
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
