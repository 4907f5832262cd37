/**
 * Goalpost's messages put commands in backticks. Odd parts are those commands, and even parts the text around them.
 * A pipe or a backslash cannot stand safely in a Markdown table's code, so a span with one stays text.
 */
export const splitCodeSpans = (text: string): string[] => text.split(/(?<!`)`([^`\s\\|][^`\n\\|]*)`(?!`)/);
