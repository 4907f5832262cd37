import { posix } from 'node:path';
import { listFiles } from '../../workspace/git/objects.ts';
import type { ProofContext } from '../types.ts';

const NO_CODE =
  /^(\.git\w+|\.editorconfig|\.keep|readme|licen[cs]e(-\w+)?|copying)$|\.(md|txt|rst|pdf|png|jpe?g|webp|svg)$/i;

/** Whether the baseline holds nothing that could run: at most notes, a licence and pictures. */
export async function isProjectEmpty({ workspace: { repo }, baseline }: ProofContext): Promise<boolean> {
  const folder = repo.project.subfolder && `${repo.project.subfolder}/`;
  const files = await listFiles(repo, baseline);
  return files.every((file) => !file.startsWith(folder) || NO_CODE.test(posix.basename(file)));
}
