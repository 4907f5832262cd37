/** A fault that the user can mend. The command line prints it without a stack and exits 2; the window shows the same text. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(problem: string, remedy?: string) {
    super(remedy ? `${problem}\n${remedy}` : problem);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
