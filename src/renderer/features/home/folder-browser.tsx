import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { CornerLeftUp, FileText, Folder, FolderGit2 } from 'lucide-react';
import { useLayoutEffect, useRef, useState } from 'react';
import { trpc } from '../../api/client.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Loaded, Notice } from '../../ui/states.tsx';

export type PathKind = 'folder' | 'file';

const ICONS = { parent: CornerLeftUp, folder: Folder, repository: FolderGit2, file: FileText };

/** File managers copy a path with quotes around it. */
const bare = (path: string) => path.trim().replace(/^(["'])(.*)\1$/, '$2');

interface FolderBrowserProps {
  kind: PathKind;
  /** Why it opens, where the person expected something else. */
  why?: string;
  onChoose(path: string): void;
  onClose(): void;
}

/** Stands in for the system's picker, which cannot give a web page a path. */
export function FolderBrowser({ kind, why, onChoose, onClose }: FolderBrowserProps) {
  const [typed, setTyped] = useState<string>();
  const query = useQuery(
    trpc.projects.browse.queryOptions(
      { path: typed === undefined ? typed : bare(typed), files: kind === 'file' },
      { placeholderData: keepPreviousData, gcTime: 0 },
    ),
  );
  const input = useRef<HTMLInputElement>(null);
  const enter = (folder: string) => {
    setTyped(folder);
    // The pressed row is about to vanish, and the focus with it.
    input.current?.focus();
  };
  const start = typed === undefined ? query.data?.folder : undefined;
  // It arrives after the field has the focus, and a pasted path must replace it.
  useLayoutEffect(() => {
    if (start) input.current?.select();
  }, [start]);
  const path = typed ?? start ?? '';
  return (
    <Dialog size="md" title={kind === 'file' ? 'Open a plan' : 'Choose a project folder'} onClose={onClose}>
      {why && <Notice>{why}</Notice>}
      <form
        className="flex gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          if (bare(path)) onChoose(bare(path));
        }}
      >
        <TextField ref={input} label="Path" hideLabel mono className="flex-1" value={path} onChange={setTyped} />
        <Button type="submit" variant="primary" disabled={!bare(path)}>
          Open
        </Button>
      </form>
      <div className="flex h-80 flex-col overflow-y-auto rounded-lg border p-1">
        <Loaded query={query}>
          {({ entries, more }) => (
            <>
              {entries.map((entry) => {
                const Icon = ICONS[entry.kind];
                return (
                  <button
                    key={entry.name}
                    type="button"
                    className="flex items-center gap-2 rounded-md px-2 py-1 text-left -outline-offset-2 hover:bg-sunken"
                    onClick={() => (entry.kind === 'file' ? onChoose(entry.path) : enter(entry.path))}
                  >
                    <Icon size={14} className={entry.kind === 'repository' ? 'text-accent' : 'text-muted'} />
                    <span className="truncate">{entry.kind === 'parent' ? 'Up one folder' : entry.name}</span>
                    {entry.kind === 'repository' && <span className="ml-auto text-muted text-xs">git</span>}
                  </button>
                );
              })}
              {more > 0 && <p className="px-2 py-1 text-muted">And {more} more. Type the start of a name.</p>}
              {entries.every((entry) => entry.kind === 'parent') && (
                <p className="m-auto text-muted">No {kind === 'file' ? 'plans or folders' : 'folders'} here</p>
              )}
            </>
          )}
        </Loaded>
      </div>
    </Dialog>
  );
}
