import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { useLocation } from 'wouter';
import { messageOf } from '../../shared/refusal.ts';
import { Button } from '../ui/button.tsx';
import { Empty } from '../ui/states.tsx';

/** Stands in for a screen that has failed, so that the rest of the window still works. */
export function Boundary({ children }: { children: ReactNode }) {
  const [route] = useLocation();
  return (
    <ErrorBoundary
      resetKeys={[route]}
      fallbackRender={({ error }) => (
        <Empty
          icon={TriangleAlert}
          title="This screen could not be shown"
          action={<Button onClick={() => location.reload()}>Reload</Button>}
        >
          {`${messageOf(error)}\nYour runs are not affected.`}
        </Empty>
      )}
    >
      {children}
    </ErrorBoundary>
  );
}
