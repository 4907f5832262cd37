import { printable } from '../../shared/printable.ts';

export const EXIT = { complete: 0, partial: 1, refused: 2, paused: 3 } as const;

export const say = (text = ''): void => void process.stdout.write(`${printable(text)}\n`);

export const complain = (text: string): void => void process.stderr.write(`${printable(text)}\n`);

/** Prompts go to standard error, so that a plan can be redirected to a file. */
export const canPrompt = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);
