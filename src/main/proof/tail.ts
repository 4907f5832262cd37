import { stripVTControlCharacters } from 'node:util';
import { SIZE_LIMITS } from '../../shared/size-limits.ts';
import { foldStackFrames } from '../../shared/words/stack-frames.ts';

/** The end of a check's output, as it is kept in events, prompts and reports. A copy, since a slice keeps the whole alive. */
export const tailOf = (output: string): string => structuredClone(output.slice(-SIZE_LIMITS.outputTailBytes));

/** The few last lines that go with a refusal. A stack trace is folded first, or it would push the cause out. */
export const causeIn = (output: string): string => foldStackFrames(stripVTControlCharacters(output)).trim().slice(-600);
