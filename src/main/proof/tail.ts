import { SIZE_LIMITS } from '../../shared/size-limits.ts';

/** The end of a check's output, as it is kept in events, prompts and reports. A copy, since a slice keeps the whole alive. */
export const tailOf = (output: string): string => structuredClone(output.slice(-SIZE_LIMITS.outputTailBytes));
