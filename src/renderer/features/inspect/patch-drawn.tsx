import { useMemo, useState } from 'react';
import { Decoration, Diff, type FileData, Hunk, type HunkData, parseDiff, tokenize } from 'react-diff-view';
import 'react-diff-view/style/index.css';
import type { refractor } from 'refractor';
import { colourCode, languageOf } from '../../../shared/syntax.ts';
import { Button } from '../../ui/button.tsx';
import { Output } from '../../ui/code.tsx';
import './diff.css';
import type { PatchProps } from './patch.tsx';

const PAGE_LINES = 400;

function firstLines(hunks: HunkData[], count: number): HunkData[] {
  let left = count;
  return hunks.flatMap((hunk) => {
    const changes = hunk.changes.slice(0, Math.max(0, left));
    left -= changes.length;
    return changes.length ? [{ ...hunk, changes }] : [];
  });
}

function colour(path: string, hunks: HunkData[]) {
  const lines = hunks.flatMap(({ changes }) => changes.map(({ content }) => content));
  const language = languageOf(path, lines);
  if (!language) return undefined;
  // react-diff-view expects the list of nodes that refractor 3 gave, where later versions give their root.
  const highlight = colourCode as unknown as typeof refractor.highlight;
  return tokenize(hunks, { highlight: true, language, refractor: { highlight } });
}

function FilePatch({ file, named }: { file: FileData; named: boolean }) {
  const [shown, setShown] = useState(PAGE_LINES);
  const path = file.type === 'delete' ? file.oldPath : file.newPath;
  const hunks = useMemo(() => firstLines(file.hunks, shown), [file, shown]);
  const tokens = useMemo(() => colour(path, hunks), [path, hunks]);
  const left = file.hunks.reduce((sum, { changes }) => sum + changes.length, 0) - shown;
  return (
    <div className="patch shrink-0 overflow-hidden rounded-md border bg-surface">
      {named && <p className="wrap-anywhere border-b bg-sunken px-2.5 py-1.5 font-mono">{path}</p>}
      {hunks.length === 0 ? (
        <p className="px-2.5 py-2 text-muted">
          No lines to show: the file is binary or empty, or only its mode changed.
        </p>
      ) : (
        <Diff viewType="unified" diffType={file.type} hunks={hunks} tokens={tokens}>
          {(all) =>
            all.flatMap((hunk, index) => [
              ...(index > 0
                ? [
                    <Decoration key={`before ${hunk.content}`}>
                      <span className="block bg-sunken px-2.5 font-mono text-muted">{hunk.content}</span>
                    </Decoration>,
                  ]
                : []),
              <Hunk key={hunk.content} hunk={hunk} />,
            ])
          }
        </Diff>
      )}
      {left > 0 && (
        <div className="flex justify-center border-t p-1">
          <Button variant="ghost" size="sm" onClick={() => setShown(shown + 4 * PAGE_LINES)}>
            Show more ({left} lines left)
          </Button>
        </div>
      )}
    </div>
  );
}

export default function PatchDrawn({ text, named = false }: PatchProps) {
  const files = useMemo(() => (text.startsWith('diff --git ') ? parseDiff(text) : []), [text]);
  if (files.length === 0) return <Output label="The change">{text}</Output>;
  return files.map((file) => <FilePatch key={file.oldPath + file.newPath} file={file} named={named} />);
}
