import { RESULT_READERS } from '../../languages/registry.ts';

/** `instrument` makes some runners name their passing tests, which would push a failure out of the end of the output. */
export const withoutAddedNoise = (output: string): string =>
  RESULT_READERS.reduce((text, reader) => reader.withoutNoise?.(text) ?? text, output);
