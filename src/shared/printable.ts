import stripAnsi from 'strip-ansi';

/** Text from agents and users must not move a terminal's cursor, retitle its window or set its clipboard. */
export const printable = (text: string): string =>
  stripAnsi(text)
    .replace(/\r+(?=\n|$)/g, '')
    .replaceAll('\r', '\n')
    .replace(/[^\P{Cc}\n\t]/gu, '');

/** A person allows a command by reading it, so no character may hide part of it or turn its neighbours round. */
export const spellOut = (text: string): string =>
  text.replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, (mark) => `\\u{${mark.charCodeAt(0).toString(16)}}`);
