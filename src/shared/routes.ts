export type RunView = 'board' | 'plan' | 'audit';

/** Without a view, the window picks the one that suits the run's state. */
export const runRoute = (run: string, view?: RunView): string => (view ? `/run/${run}/${view}` : `/run/${run}`);

/** Opens a folder or a plan. Routers undo some percent escapes and not others, so a tilde stands in for the sign. */
export const openRoute = (path: string): string =>
  `/open/${encodeURIComponent(path).replaceAll('~', '%7E').replaceAll('%', '~')}`;

export const pathInRoute = (segment: string): string => decodeURIComponent(segment.replaceAll('~', '%'));
