import { useEffect, useEffectEvent, useState } from 'react';
import type { PathKind } from './folder-browser.tsx';

/** Takes a file or folder dropped anywhere on the window, and says whether one is being dragged over it. */
export function useFileDrop(onDrop: (files: [File, ...File[]], kind: PathKind) => void): boolean {
  const [dragging, setDragging] = useState(false);
  const dropped = useEffectEvent(onDrop);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent, data: DataTransfer) => void) =>
      window.addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          // Or the window would navigate to the file.
          event.preventDefault();
          handle(event, event.dataTransfer);
        },
        { signal: listening.signal },
      );
    on('dragover', () => setDragging(true));
    on('dragleave', ({ relatedTarget }) => setDragging(Boolean(relatedTarget)));
    on('drop', (_, { files: [file, ...more], items: [item] }) => {
      setDragging(false);
      if (file) dropped([file, ...more], item?.webkitGetAsEntry()?.isDirectory ? 'folder' : 'file');
    });
    return () => listening.abort();
  }, []);
  return dragging;
}
