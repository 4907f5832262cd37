/** What only the desktop app can do. There is none under `goalpost serve`. */
export interface Host {
  /** Nothing, when the person cancels. */
  pick(kind: 'folder' | 'file'): Promise<string | undefined>;
  /** Opens a folder or a file with the system's own program for it. */
  openPath(path: string): Promise<void>;
  /** Asks where to save, and gives the path written. */
  saveFile(name: string, text: string): Promise<string | undefined>;
}
