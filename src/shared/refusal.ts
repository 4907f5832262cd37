/** A fault that the user can mend. The command line prints it without a stack and exits 2; the window shows the same text. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(problem: string, remedy?: string) {
    super(remedy ? `${problem}\n${remedy}` : problem);
  }
}

/** As in "EACCES: permission denied, open '/x'". */
const SYSTEM_ERROR = /^E[A-Z0-9]+: ([^,]+), \w+(?: '(.*)')?$/s;

/** A system's error loses its code and the name of the call, which say nothing more. */
export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.message.replace(SYSTEM_ERROR, (_, cause, path) => (path ? `${path}: ${cause}.` : `${cause}.`));
}
