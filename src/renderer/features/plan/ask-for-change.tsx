import { useAct } from '../../api/use-act.ts';
import { useDraftText } from '../../api/use-draft.ts';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';

export function AskForChange({ run }: { run: string }) {
  const [change, setChange] = useDraftText('change', run);
  const ask = useAct(run, () => setChange(''));
  return (
    <form
      className="mr-auto flex max-w-2xl flex-1 gap-2 pr-6"
      onSubmit={(event) => {
        event.preventDefault();
        ask.mutate({ type: 'request-change', text: change });
      }}
    >
      <TextField
        label="Ask for a change"
        hideLabel
        placeholder="Ask for a change in your own words"
        className="flex-1"
        error={ask.error?.message}
        value={change}
        onChange={setChange}
      />
      <Button type="submit" busy={ask.isPending} disabled={!change.trim()}>
        Ask
      </Button>
    </form>
  );
}
