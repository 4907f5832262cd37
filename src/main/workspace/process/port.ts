import getPort from 'get-port';

const taken = new Set<number>();

/** A free port that nothing else in this process is given until it is disposed of, listened on or not. */
export async function reservePort(): Promise<{ port: string } & Disposable> {
  const port = await getPort({ exclude: taken });
  taken.add(port);
  return { port: String(port), [Symbol.dispose]: () => void taken.delete(port) };
}
