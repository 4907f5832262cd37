import { lazy, type ReactNode, Suspense } from 'react';
import type { DiffLine } from '../../../shared/diff/passages.ts';
import { Loading } from '../../ui/states.tsx';

export interface PatchProps {
  /** As `git diff` prints it. */
  text: string;
  /** Puts each file's path above its lines. */
  named?: boolean;
  /** Drawn in each line's row, after its text. */
  annotate?(line: DiffLine): ReactNode;
}

const Drawn = lazy(() => import('./patch-drawn.tsx'));

export function Patch(props: PatchProps) {
  return (
    <Suspense fallback={<Loading />}>
      <Drawn {...props} />
    </Suspense>
  );
}
