import { performance } from 'node:perf_hooks';

function idleMs(): number {
  if (!process.versions.electron) return performance.eventLoopUtilization().idle;
  // Electron waits in Chromium's loop, so Node's own never counts as idle.
  const { user, system } = process.threadCpuUsage();
  return performance.now() - (user + system) / 1000;
}

/**
 * Calls back once this process has spent that long with nothing to do, and gives the function that cancels it. A delay that
 * is Goalpost's own doing would not shrink if it took on more.
 */
export function afterIdling(ms: number, callback: () => void): () => void {
  const due = idleMs() + ms;
  const look = () => {
    const left = due - idleMs();
    if (left < 1) callback();
    else timer = setTimeout(look, left);
  };
  let timer = setTimeout(look, ms);
  return () => clearTimeout(timer);
}
