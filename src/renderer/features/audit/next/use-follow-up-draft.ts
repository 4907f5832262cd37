import type { FollowUpPoint } from '../../../../shared/lineage/request.ts';
import { useDraft } from '../../../api/use-draft.ts';

interface FollowUpDraft {
  text: string;
  until: string;
  planned: boolean;
  /** By where each was written or ticked. */
  points: Record<string, FollowUpPoint>;
  changes: string[];
}

const EMPTY: FollowUpDraft = { text: '', until: '', planned: false, points: {}, changes: [] };

/** All that is written and ticked on an audit, until it is sent as one follow-up. */
export function useFollowUpDraft(run: string) {
  const [draft = EMPTY, setDraft] = useDraft<FollowUpDraft>('follow-up', run);
  const edit = (change: Partial<FollowUpDraft>) => setDraft({ ...draft, ...change });
  return {
    draft,
    edit,
    points: Object.entries(draft.points).filter(([, { text }]) => text.trim()),
    setPoint(key: string, point: FollowUpPoint | undefined) {
      const { [key]: _, ...others } = draft.points;
      edit({ points: point ? { ...draft.points, [key]: point } : others });
    },
    clear: () => setDraft(undefined),
  };
}
