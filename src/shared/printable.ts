import stripAnsi from 'strip-ansi';

/** Text from agents and users must not move a terminal's cursor, retitle its window or set its clipboard. */
export const printable = (text: string): string =>
  stripAnsi(text)
    .replace(/\r+(?=\n|$)/g, '')
    .replaceAll('\r', '\n')
    .replace(/[^\P{Cc}\n\t]/gu, '');
