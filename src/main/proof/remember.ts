/** Shares work that is under way or done. What fails is tried anew by the next caller. */
export function remember<Value>(
  memory: Map<string, Promise<Value>>,
  key: string,
  work: () => Promise<Value>,
): Promise<Value> {
  const known = memory.get(key);
  if (known) return known;
  const started = work();
  memory.set(key, started);
  started.catch(() => memory.delete(key));
  return started;
}
