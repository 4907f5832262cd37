/** What the desktop's menu, tray, notifications and command line ask of the window. */
export type DesktopCommand =
  | { type: 'choose-folder' }
  /** A route from `routes.ts`, `/` or `/settings`. A folder given as an argument arrives as `openRoute(folder)`. */
  | { type: 'navigate'; route: string };

/** The IPC channel that carries a `DesktopCommand`. */
export const COMMAND_MESSAGE = 'goalpost:command';

/** Posted to the window with the API's MessagePort, since a port cannot cross the context bridge. */
export const PORT_MESSAGE = 'goalpost:port';

/** `window.goalpost`, which only the desktop app has. */
export interface Bridge {
  /** Answered by `window.postMessage(PORT_MESSAGE, '*', [port])`. The port carries what a WebSocket would. */
  connect(): void;
  /** Empty for a file that is not on disk. */
  pathOf(file: File): string;
  /** Commands from before the first listener are kept for it. Returns the function that stops listening. */
  onCommand(listener: (command: DesktopCommand) => void): () => void;
}
