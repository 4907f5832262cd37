import { useEffect, useState } from 'react';
import { messageOf } from '../../shared/refusal.ts';
import { bridge } from '../api/bridge.ts';
import { socket } from '../api/client.ts';
import { useDraftStatus } from '../api/use-draft.ts';
import { StatusIcon } from '../ui/status.tsx';

function useConnectionLost(): boolean {
  const [lost, setLost] = useState(false);
  useEffect(() => {
    const subscription = socket.connectionState.subscribe({
      next: ({ state, error }) => setLost((was) => state !== 'pending' && (was || Boolean(error))),
    });
    return () => subscription.unsubscribe();
  }, []);
  return lost;
}

function Strip({ title, children }: { title: string; children: string }) {
  return (
    <p role="alert" className="flex shrink-0 gap-2 border-b bg-bad-soft px-6 py-2">
      <StatusIcon kind="bad" className="mt-0.75" />
      <span className="min-w-0">
        <span className="font-medium">{title}</span> {children}
      </span>
    </p>
  );
}

/** A fault that concerns every screen. */
export function WindowNotice() {
  const lost = useConnectionLost();
  const { error } = useDraftStatus();
  if (lost) {
    return (
      <Strip title="Goalpost does not answer, so this page is out of date.">
        {bridge ? 'Start the app again.' : 'If goalpost serve has ended, start it again and open the new address.'}
      </Strip>
    );
  }
  return error ? <Strip title="Unsaved edits will not outlast this window.">{messageOf(error)}</Strip> : null;
}
