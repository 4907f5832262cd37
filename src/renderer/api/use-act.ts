import { useMutation } from '@tanstack/react-query';
import type { Request } from '../../shared/requests.ts';
import { api } from './client.ts';

/**
 * Sends a person's request to a run, which then goes on. A refusal is in `error`.
 * `onSuccess` is called even where the request has taken its component off the screen.
 */
export const useAct = (run: string, onSuccess?: () => void) =>
  useMutation({ mutationFn: (request: Request) => api.runs.act.mutate({ run, request }), onSuccess });

export const useResume = (run: string) => useMutation({ mutationFn: () => api.runs.resume.mutate({ run }) });
