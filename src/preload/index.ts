import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { type Bridge, COMMAND_MESSAGE, type DesktopCommand, PORT_MESSAGE } from '../shared/bridge.ts';

type Listener = (command: DesktopCommand) => void;

const listeners = new Set<Listener>();
const waiting: DesktopCommand[] = [];

// The event stays here: its sender would give the page all of IPC.
ipcRenderer.on(COMMAND_MESSAGE, (_event, command: DesktopCommand) => {
  if (!listeners.size) waiting.push(command);
  for (const listener of listeners) listener(command);
});

const bridge: Bridge = {
  connect() {
    const { port1, port2 } = new MessageChannel();
    ipcRenderer.postMessage(PORT_MESSAGE, null, [port1]);
    window.postMessage(PORT_MESSAGE, '*', [port2]);
  },
  pathOf: (file) => webUtils.getPathForFile(file),
  onCommand(listener) {
    listeners.add(listener);
    for (const command of waiting.splice(0)) listener(command);
    return () => void listeners.delete(listener);
  },
};

contextBridge.exposeInMainWorld('goalpost', bridge);
