import { SIZE_LIMITS } from '../../shared/size-limits.ts';

/** The end of a check's output, as it is kept in events, prompts and reports. */
export const tailOf = (output: string): string => output.slice(-SIZE_LIMITS.outputTailBytes);
