const SECONDS = { h: 3600, m: 60, s: 1 };

export function toSeconds(text) {
  return Number(text.slice(0, -1)) * SECONDS[text.at(-1)];
}
