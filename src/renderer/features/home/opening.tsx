import { FolderDown } from 'lucide-react';
import { createContext, type ReactNode, use, useEffect, useEffectEvent, useState } from 'react';
import { useLocation } from 'wouter';
import { openRoute } from '../../../shared/routes.ts';
import { bridge } from '../../api/bridge.ts';
import { api } from '../../api/client.ts';
import { FolderBrowser, type PathKind } from './folder-browser.tsx';
import { useFileDrop } from './use-file-drop.ts';

interface Opening {
  /** Asks for a path, and opens it unless `then` takes it. */
  choose(kind: PathKind, then?: (path: string) => void): void;
}

const OpeningContext = createContext<Opening>({ choose() {} });
export const useOpening = () => use(OpeningContext);

/** Every way in which a folder or a plan arrives: a picker, a drop on the window, or the desktop's menu. */
export function OpenProvider({ children }: { children: ReactNode }) {
  const [, navigate] = useLocation();
  const [browsing, setBrowsing] = useState<{ kind: PathKind; take(path: string): void; dropped?: string }>();
  const open = (path: string) => navigate(openRoute(path));

  const choose: Opening['choose'] = async (kind, take = open) => {
    if (!bridge) return setBrowsing({ kind, take });
    const path = await api.projects.pick.mutate({ kind });
    if (path) take(path);
  };

  const dragging = useFileDrop((file, kind) => {
    const path = bridge?.pathOf(file);
    if (path) open(path);
    else setBrowsing({ kind, take: open, dropped: file.name });
  });

  const chooseFolder = useEffectEvent(() => choose('folder'));
  useEffect(
    () => bridge?.onCommand((command) => (command.type === 'navigate' ? navigate(command.route) : chooseFolder())),
    [navigate],
  );

  return (
    <OpeningContext value={{ choose }}>
      {children}
      {dragging && (
        <div className="pointer-events-none fixed inset-3 z-50 flex flex-col items-center justify-center gap-2 rounded-xl border-2 border-accent border-dashed bg-accent-soft/95 font-medium text-accent text-base">
          <FolderDown size={32} strokeWidth={1.5} />
          Drop a project folder or a plan
        </div>
      )}
      {browsing && (
        <FolderBrowser
          kind={browsing.kind}
          dropped={browsing.dropped}
          onClose={() => setBrowsing(undefined)}
          onChoose={(path) => {
            setBrowsing(undefined);
            browsing.take(path);
          }}
        />
      )}
    </OpeningContext>
  );
}
