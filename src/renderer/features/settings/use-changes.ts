import type { Path } from '../../ui/form/form.ts';
import { useDraft } from '../../ui/use-draft.ts';

const changes = new Map<string, { at: Path; value: unknown }[] | undefined>();

/** The unsaved settings, field by field, so that what is written to the file meanwhile is not undone. */
export const useChanges = () => useDraft(changes, 'config');
