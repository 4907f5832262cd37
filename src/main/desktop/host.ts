import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { app, type BrowserWindow, dialog, shell } from 'electron';
import { Refusal } from '../../shared/refusal.ts';
import type { Host } from '../api/host.ts';

export function createHost(window: BrowserWindow): Host {
  // Left to itself, every picker opens in Downloads.
  let lastPlace = app.getPath('home');
  let lastSaved = app.getPath('downloads');
  return {
    async pick(kind) {
      const { filePaths } = await dialog.showOpenDialog(window, {
        defaultPath: lastPlace,
        properties: kind === 'folder' ? ['openDirectory', 'createDirectory'] : ['openFile'],
      });
      const [path] = filePaths;
      if (path) lastPlace = dirname(path);
      return path;
    },

    async openPath(path) {
      const problem = await shell.openPath(path);
      if (problem) throw new Refusal(`${path} could not be opened: ${problem}`);
    },

    async saveFile(name, text) {
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        defaultPath: join(lastSaved, name),
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      if (canceled) return undefined;
      lastSaved = dirname(filePath);
      await writeFile(filePath, text);
      return filePath;
    },
  };
}
