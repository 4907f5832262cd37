const PASSING_GO_TEST = /^(=== (RUN|PAUSE|CONT|NAME) .*| *--- PASS: .*)\r?\n/gm;

/** `instrument` makes go name its passing tests, which would push a failure out of the end of the output. */
export const withoutAddedNoise = (output: string): string =>
  output.includes('--- FAIL: ') ? output.replace(PASSING_GO_TEST, '') : output;
