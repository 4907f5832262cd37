import { useMutation } from '@tanstack/react-query';
import { useLocation } from 'wouter';
import { runRoute } from '../../../../shared/routes.ts';

/** Starts a follow-up or an update, and goes to it. */
export function useStartRun(start: () => Promise<string>, onStarted?: () => void) {
  const [, navigate] = useLocation();
  return useMutation({
    mutationFn: start,
    onSuccess(run) {
      onStarted?.();
      navigate(runRoute(run));
    },
  });
}
