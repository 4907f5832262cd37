import { useEffect, useState } from 'react';
import type { TranscriptEntry } from '../../../../shared/session.ts';
import { api, type Outputs } from '../../../api/client.ts';

const POLL_MS = 400;

interface Transcript {
  data: { entries: TranscriptEntry[]; hasEarlier: boolean } | undefined;
  error: unknown;
}

/** The last `bytes` of a session's transcript, read page by page, and followed while the session is `live`. */
export function useTranscript(run: string, session: number, live: boolean, bytes: number): Transcript {
  const [transcript, setTranscript] = useState<Transcript>({ data: undefined, error: undefined });
  useEffect(() => {
    let stopped = false;
    let pages: Outputs['inspect']['transcript'][] = [];
    let shown = pages;
    async function follow() {
      for (let from = -bytes; !stopped; ) {
        const page = await api.inspect.transcript.query({ run, session, from });
        if (stopped) return;
        if (page.next !== from) pages = [...pages.filter(({ next }) => next > page.next - bytes), page];
        from = page.next;
        if (page.hasMore) continue;
        if (pages !== shown) {
          shown = pages;
          const data = { entries: pages.flatMap(({ entries }) => entries), hasEarlier: (pages[0]?.from ?? 0) > 0 };
          setTranscript({ data, error: undefined });
        }
        if (!live) return;
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      }
    }
    follow().catch((error) => stopped || setTranscript({ data: undefined, error }));
    return () => {
      stopped = true;
    };
  }, [run, session, live, bytes]);
  return transcript;
}
