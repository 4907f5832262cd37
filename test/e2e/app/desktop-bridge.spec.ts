import { expect, type Page } from '@playwright/test';
import { type DesktopCommand, PORT_MESSAGE } from '../../../src/shared/bridge.ts';
import { test } from './support/app.ts';
import { button, field, section } from './support/locate.ts';
import { look } from './support/look.ts';

/** A stand-in for the preload, with a real MessagePort whose far end is relayed to the server. */
function installBridge({ portMessage, folder }: { portMessage: string; folder: string }) {
  const Socket = WebSocket;
  // So that the window can reach the engine only through the port.
  Object.assign(window, { WebSocket: undefined });
  window.goalpost = {
    connect() {
      const { port1, port2 } = new MessageChannel();
      const socket = new Socket(`ws://${location.host}${location.pathname}api`);
      socket.onmessage = ({ data }) => port1.postMessage(data);
      port1.onmessage = ({ data }) => socket.send(data);
      socket.onopen = () => window.postMessage(portMessage, '*', [port2]);
    },
    pathOf: () => folder,
    onCommand(listener) {
      const relay = (event: Event) => listener((event as CustomEvent).detail);
      window.addEventListener('desktop-command', relay);
      return () => window.removeEventListener('desktop-command', relay);
    },
  };
}

const send = (page: Page, command: DesktopCommand) =>
  page.evaluate((detail) => window.dispatchEvent(new CustomEvent('desktop-command', { detail })), command);

async function drag(page: Page, type: 'dragover' | 'drop') {
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File([], 'project'));
    return data;
  });
  await page.getByRole('main').dispatchEvent(type, { dataTransfer });
}

test('with a bridge the window talks over its port, opens what is dropped and obeys the menu', async ({
  page,
  bench,
  serve,
}) => {
  const project = bench();
  await page.addInitScript(installBridge, { portMessage: PORT_MESSAGE, folder: project.repo });
  await serve(project);
  await page.getByRole('heading', { name: 'Drop in a project folder' }).waitFor();

  await drag(page, 'dragover');
  await page.getByText('Drop a project folder or a plan').waitFor();
  await look(page, 'dragging');
  await drag(page, 'drop');
  await expect(field(page, 'Goal')).toBeVisible();
  // Beside a goal, a dropped file is an attachment.
  await drag(page, 'drop');
  await expect(button(page, 'Remove project')).toBeVisible();

  await send(page, { type: 'navigate', route: '/settings' });
  await expect(section(page, 'Roles')).toContainText('scripted');
});

test('where the system’s picker fails, the window says why and offers its own', async ({ page, bench, serve }) => {
  const project = bench();
  await page.addInitScript(installBridge, { portMessage: PORT_MESSAGE, folder: project.repo });
  await serve(project);

  // The server at the far end of the port has no picker.
  await button(page, 'Choose a folder…').click();
  await expect(page.getByRole('dialog')).toContainText(/picker did not open.*Only the desktop app has a picker/s);
  await look(page, 'picker-failed');
  await field(page, 'Path').fill(` "${project.repo}" `);
  await button(page.getByRole('dialog'), 'Open').click();
  await expect(field(page, 'Goal')).toBeVisible();
});

test('in a browser a drop leads to the folder list, since its path is not known', async ({ page, bench, serve }) => {
  await serve(bench());
  await page.getByRole('heading', { name: 'Open a project folder' }).waitFor();
  await drag(page, 'drop');
  await expect(page.getByRole('dialog')).toContainText('A browser does not tell where “project” lies');
});
