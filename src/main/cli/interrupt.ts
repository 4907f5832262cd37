/** Aborts on Ctrl-C or a request to end, so that commands under way are ended and their checkouts removed. */
export function interruptSignal(): AbortSignal {
  const interrupt = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => interrupt.abort());
  return interrupt.signal;
}
