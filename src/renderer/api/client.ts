import { focusManager, QueryClient } from '@tanstack/react-query';
import { createTRPCClient, createWSClient, wsLink } from '@trpc/client';
import type { inferRouterOutputs } from '@trpc/server';
import { createTRPCOptionsProxy } from '@trpc/tanstack-react-query';
import type { AppRouter } from '../../main/api/router.ts';
import { bridge } from './bridge.ts';
import { PortSocket } from './port-socket.ts';

export type Outputs = inferRouterOutputs<AppRouter>;

export const socket = createWSClient({
  // The page's own path holds the token.
  url: new URL('api', location.href).href.replace(/^http/, 'ws'),
  WebSocket: bridge ? (PortSocket as unknown as typeof WebSocket) : WebSocket,
  retryDelayMs: (attempt) => Math.min(250 * 2 ** attempt, 5000),
});

/** For direct calls. */
export const api = createTRPCClient<AppRouter>({ links: [wsLink({ client: socket })] });

// By default only a tab that was hidden counts, and a window beside a terminal or an editor never is.
focusManager.setEventListener((onFocus) => {
  const listener = () => onFocus();
  window.addEventListener('focus', listener);
  return () => window.removeEventListener('focus', listener);
});

// The engine is on this machine, so neither being offline nor asking again changes an answer.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: 'always', refetchOnWindowFocus: false },
    mutations: { networkMode: 'always' },
  },
});

/** Options for `useQuery`, `useMutation` and `useSubscription`. */
export const trpc = createTRPCOptionsProxy<AppRouter>({ client: api, queryClient });
