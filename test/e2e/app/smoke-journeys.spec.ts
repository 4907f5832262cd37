// The smoke test needs Electron, so its journeys are also gone through here, with the built preload in a browser.
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { packageRoot } from '../../../src/main/store/paths.ts';
import { readText } from '../../../src/main/store/read-text.ts';
import { goFromDropToAudit, goThroughDemo, script } from '../desktop/journeys.ts';
import { test } from './support/app.ts';

/** Runs in the page. The port that the preload sends to the main process is relayed to the server. */
function standInForElectron(folder: string) {
  const Socket = WebSocket;
  // So that the window can reach the engine only through the port.
  Object.assign(window, { WebSocket: undefined });
  function relay(port: MessagePort) {
    const socket = new Socket(`ws://${location.host}${location.pathname}api`);
    socket.onmessage = ({ data }) => port.postMessage(data);
    socket.onopen = () => {
      port.onmessage = ({ data }) => socket.send(data);
    };
  }
  return {
    contextBridge: { exposeInMainWorld: (name: string, api: object) => Object.assign(window, { [name]: api }) },
    ipcRenderer: { on() {}, postMessage: (_channel: string, _data: null, ports: MessagePort[]) => ports.map(relay) },
    webUtils: { getPathForFile: ({ name }: File) => (folder.endsWith(name) ? folder : '') },
  };
}

/** As Electron does it in a sandboxed window: the file is the body of a function that is given `require`. */
function installPreload(page: Page, folder: string) {
  const preload = readText(join(packageRoot(), 'out', 'preload', 'index.cjs'));
  const modules = `{ electron: (${standInForElectron})(${JSON.stringify(folder)}) }`;
  return page.addInitScript(`((require) => {\n${preload}\n})(Reflect.get.bind(null, ${modules}));`);
}

test('the smoke test’s journey from a drop to Apply', async ({ page, bench, serve }) => {
  const project = bench({ script, folder: 'my café' });
  await installPreload(page, project.repo);
  await serve(project);

  await goFromDropToAudit(page, project.repo);

  expect(readText(join(project.repo, 'done.txt'))).toBe('Done.\n');
});

test('the smoke test’s journey through the demo', async ({ page, bench, serve }) => {
  const project = bench();
  await installPreload(page, project.repo);
  await serve(project);

  await goThroughDemo(page);
});
