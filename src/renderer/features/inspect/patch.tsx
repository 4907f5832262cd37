import { lazy, Suspense } from 'react';
import { Loading } from '../../ui/states.tsx';

export interface PatchProps {
  /** As `git diff` prints it. */
  text: string;
  /** Puts each file's path above its lines. */
  named?: boolean;
}

const Drawn = lazy(() => import('./patch-drawn.tsx'));

export function Patch(props: PatchProps) {
  return (
    <Suspense fallback={<Loading />}>
      <Drawn {...props} />
    </Suspense>
  );
}
