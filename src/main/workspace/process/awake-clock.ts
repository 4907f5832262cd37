const TICK_MS = 1000;
/** A longer gap between two ticks means that the machine slept. */
const LONGEST_GAP_MS = 10_000;

let asleep = 0;
let lastSeen: number | undefined;

/** Monotonic, and stands still in sleep. The system's monotonic clock does so on Linux alone. */
export function awakeMs(): number {
  const now = performance.now();
  if (lastSeen === undefined) setInterval(awakeMs, TICK_MS).unref();
  else if (now - lastSeen > LONGEST_GAP_MS) asleep += now - lastSeen - TICK_MS;
  lastSeen = now;
  return now - asleep;
}

/** Like `AbortSignal.timeout`, on the awake clock. Disposing of it cancels it. */
export function awakeTimeout(ms: number): AbortSignal & Disposable {
  const controller = new AbortController();
  const end = awakeMs() + ms;
  let timer: NodeJS.Timeout | undefined;
  const check = () => {
    const left = end - awakeMs();
    if (left > 0) timer = setTimeout(check, Math.min(left, LONGEST_GAP_MS)).unref();
    else controller.abort(new DOMException('The time limit was reached', 'TimeoutError'));
  };
  check();
  return Object.assign(controller.signal, { [Symbol.dispose]: () => clearTimeout(timer) });
}
