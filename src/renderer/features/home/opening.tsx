import { FolderDown } from 'lucide-react';
import { createContext, type ReactNode, use, useEffect, useEffectEvent, useState } from 'react';
import { useLocation } from 'wouter';
import { messageOf } from '../../../shared/refusal.ts';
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
  const [browsing, setBrowsing] = useState<{ kind: PathKind; take(path: string): void; why?: string }>();
  const [attach, setAttach] = useState<Attach>();
  const open = (path: string) => navigate(openRoute(path));

  const choose: Opening['choose'] = async (kind, take = open) => {
    if (!bridge) return setBrowsing({ kind, take });
    try {
      const path = await api.projects.pick.mutate({ kind });
      if (path) take(path);
    } catch (error) {
      setBrowsing({ kind, take, why: `The system’s picker did not open, so choose here.\n${messageOf(error)}` });
    }
  };

  const dragging = useFileDrop((files, kind) => {
    if (attach && kind === 'file') return attach.take(files);
    const [file] = files;
    const path = bridge?.pathOf(file);
    if (path) return open(path);
    const why = bridge
      ? `“${file.name}” is not on this disk. Save it first, and find it here.`
      : `A browser does not tell where “${file.name}” lies. Find it here, or use the desktop app.`;
    setBrowsing({ kind, take: open, why });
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
          why={browsing.why}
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
