import { styleText } from 'node:util';
import { printable } from '../../shared/words/printable.ts';

export const EXIT = { complete: 0, partial: 1, refused: 2, paused: 3 } as const;

export const say = (text = ''): void => void process.stdout.write(`${printable(text)}\n`);

/** Says a line whose first word stands out where the terminal has colour. */
export const sayMarked = (colour: 'green' | 'yellow' | 'red', mark: string, text: string): void =>
  void process.stdout.write(`${styleText(['bold', colour], mark)}${printable(text)}\n`);

export const sayVerdict = (verdict: 'COMPLETE' | 'PARTIAL', text = ''): void =>
  sayMarked(verdict === 'COMPLETE' ? 'green' : 'yellow', `\n${verdict}`, text);

export const printError = (text: string): void => void process.stderr.write(`${printable(text)}\n`);

/** Prompts go to standard error, so that a plan can be redirected to a file. */
export const canPrompt = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);
