import { useMutation } from '@tanstack/react-query';
import { trpc } from '../../api/client.ts';
import { Button } from '../../ui/button.tsx';
import { Text } from '../../ui/form/bound.tsx';
import { Card, Section } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/states.tsx';
import { Status } from '../../ui/status.tsx';

/** The test runs the command as it is typed, saved or not. */
export function Notify({ command = '' }: { command?: string }) {
  const test = useMutation(trpc.settings.testNotify.mutationOptions());
  const isTested = test.variables?.command === command;
  return (
    <Section
      title="While you are away"
      hint="This command gets one line on standard input when a run ends or needs you."
    >
      <Card className="flex flex-col gap-3 p-4">
        <div className="flex items-end gap-2">
          <Text
            at={['notify']}
            label="Notify command"
            placeholder="curl -d @- https://example.com/hook"
            mono
            className="flex-1"
          />
          <Button busy={test.isPending} disabled={!command.trim()} onClick={() => test.mutate({ command })}>
            Send a test
          </Button>
        </div>
        <span role="status" className="empty:hidden">
          {isTested && test.isSuccess && (
            <Status plain kind="good">
              The command took the test line
            </Status>
          )}
        </span>
        <ErrorNotice error={isTested && test.error} />
      </Card>
    </Section>
  );
}
