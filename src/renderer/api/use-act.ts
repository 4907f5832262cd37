import { useMutation } from '@tanstack/react-query';
import type { Request } from '../../shared/requests.ts';
import { api } from './client.ts';

/** Sends a person's request to a run, which then goes on. A refusal is in `error`. */
export const useAct = (run: string) =>
  useMutation({ mutationFn: (request: Request) => api.runs.act.mutate({ run, request }) });

export const useResume = (run: string) => useMutation({ mutationFn: () => api.runs.resume.mutate({ run }) });
