import type { Bridge } from '../../shared/bridge.ts';

declare global {
  interface Window {
    goalpost?: Bridge;
  }
}

/** Missing in a browser, under `goalpost serve`. */
export const bridge = window.goalpost;
