import { app, Notification } from 'electron';
import type { Notice } from './attention.ts';

const KEPT = 50;
/** One that has been garbage collected no longer hears its click. */
let recent: Notification[] = [];

export function notify({ title, body }: Notice, onClick: () => void): void {
  // From a clone, Electron would first point the Start menu's Goalpost at its own bare program.
  if (process.platform === 'win32' && !app.isPackaged) return;
  if (!Notification.isSupported()) return;
  // Linux reads the body as markup, and it holds agents' text.
  const text = process.platform === 'linux' ? body.replaceAll('<', '‹').replaceAll('>', '›') : body;
  const notification = new Notification({ title, body: text }).on('click', onClick);
  recent = [...recent.slice(-KEPT), notification];
  notification.show();
}
