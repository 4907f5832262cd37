import { app, Menu, nativeImage, powerSaveBlocker, Tray } from 'electron';
import { runRoute } from '../../shared/routes.ts';
import type { RunSummary } from '../../shared/state/status.ts';
import type { Engine } from '../api/engine.ts';
import { watchRuns } from '../api/watch.ts';
import { resourcePath } from '../store/paths.ts';
import { badgeCount, noticeFor, progressOf, trayLines } from './attention.ts';
import { notify } from './notify.ts';
import type { Shell } from './window.ts';

const icon = (name: string) => nativeImage.createFromPath(resourcePath('icons', name));

/** Holds off idle sleep while this process drives a run. The display may still turn off. */
function keepAwake({ changes, driving }: Engine): void {
  let blocker: number | undefined;
  changes.on('change', () => {
    if (driving().length) blocker ??= powerSaveBlocker.start('prevent-app-suspension');
    else if (blocker !== undefined) {
      powerSaveBlocker.stop(blocker);
      blocker = undefined;
    }
  });
}

function openTray({ show, navigate }: Shell): (runs: RunSummary[]) => void {
  const tray = new Tray(icon(process.platform === 'darwin' ? 'trayTemplate.png' : 'tray.png'));
  tray.setToolTip('Goalpost');
  // On macOS a click opens the menu.
  if (process.platform !== 'darwin') tray.on('click', show);
  let shown: string | undefined;
  return (runs) => {
    const lines = trayLines(runs);
    // Replacing the menu closes it under the pointer.
    if (shown === JSON.stringify(lines)) return;
    shown = JSON.stringify(lines);
    tray.setContextMenu(
      Menu.buildFromTemplate([
        ...lines.map(({ run, label }) => ({ label, click: () => navigate(runRoute(run)) })),
        { type: 'separator' },
        { label: 'Open Goalpost', click: show },
        { role: 'quit' },
      ]),
    );
  };
}

/** Shows the runs outside the window, until the engine closes: notifications, the badge, progress and the tray. */
export async function showPresence(shell: Shell, engine: Engine): Promise<void> {
  const { window } = shell;
  const showInTray = openTray(shell);
  const unseen = new Set<string>();
  let known: Map<string, RunSummary> | undefined;
  keepAwake(engine);

  function showBadge(): void {
    const count = badgeCount([...(known?.values() ?? [])], unseen);
    if (process.platform !== 'win32') app.setBadgeCount(count);
    else window.setOverlayIcon(count ? icon('badge.png') : null, count ? `Runs to look at: ${count}` : '');
  }
  window.on('focus', () => {
    unseen.clear();
    showBadge();
  });

  for await (const { runs, changed } of watchRuns(engine)) {
    // What was so before the app started is no news.
    for (const summary of known && !window.isFocused() ? changed : []) {
      const notice = noticeFor(known?.get(summary.run), summary);
      if (!notice) continue;
      unseen.add(summary.run);
      notify(notice, () => shell.navigate(runRoute(summary.run)));
    }
    known = new Map(runs.map((summary) => [summary.run, summary]));
    showBadge();
    window.setProgressBar(progressOf(runs));
    showInTray(runs);
  }
}
