import { FolderDown } from 'lucide-react';
import { createContext, type ReactNode, use, useEffect, useEffectEvent, useState } from 'react';
import { useLocation } from 'wouter';
import { openRoute } from '../../../shared/routes.ts';
import { bridge } from '../../api/bridge.ts';
import { api } from '../../api/client.ts';
import { FolderBrowser, type PathKind } from './folder-browser.tsx';
import { useFileDrop } from './use-file-drop.ts';

interface Attach {
  take(files: File[]): void;
}

interface Opening {
  /** Asks for a path, and opens it unless `then` takes it. */
  choose(kind: PathKind, then?: (path: string) => void): void;
  /** While this is set, dropped files are attachments. */
  setAttach(attach: Attach | undefined): void;
}

const OpeningContext = createContext<Opening>({ choose() {}, setAttach() {} });
export const useOpening = () => use(OpeningContext);

/** Every way in which a folder or a plan arrives: a picker, a drop on the window, or the desktop's menu. */
export function OpenProvider({ children }: { children: ReactNode }) {
  const [, navigate] = useLocation();
  const [browsing, setBrowsing] = useState<{ kind: PathKind; take(path: string): void; dropped?: string }>();
  const [attach, setAttach] = useState<Attach>();
  const open = (path: string) => navigate(openRoute(path));

  const choose: Opening['choose'] = async (kind, take = open) => {
    if (!bridge) return setBrowsing({ kind, take });
    const path = await api.projects.pick.mutate({ kind });
    if (path) take(path);
  };

  const dragging = useFileDrop((files, kind) => {
    if (attach && kind === 'file') return attach.take(files);
    const [file] = files;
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
    <OpeningContext value={{ choose, setAttach }}>
      {children}
      {dragging && (
        <div className="pointer-events-none fixed inset-2 z-50 flex flex-col items-center justify-center gap-2 rounded-xl border-2 border-accent border-dashed bg-accent-soft font-medium text-accent text-base">
          <FolderDown size={32} strokeWidth={1.5} />
          {attach ? 'Drop a document or design to attach it' : 'Drop a project folder or a plan'}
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
