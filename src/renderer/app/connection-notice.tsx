import { useEffect, useState } from 'react';
import { bridge } from '../api/bridge.ts';
import { socket } from '../api/client.ts';
import { Notice } from '../ui/states.tsx';

export function ConnectionNotice() {
  const [lost, setLost] = useState(false);
  useEffect(() => {
    const subscription = socket.connectionState.subscribe({
      next: ({ state, error }) => setLost((was) => state !== 'pending' && (was || Boolean(error))),
    });
    return () => subscription.unsubscribe();
  }, []);
  if (!lost) return null;
  return (
    <div className="px-6 pt-3">
      <Notice kind="bad" title="Goalpost does not answer, so this page is out of date">
        {bridge ? 'Start the app again.' : 'If goalpost serve has ended, start it again and open the new address.'}
      </Notice>
    </div>
  );
}
