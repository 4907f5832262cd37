import { useMutation, useQuery } from '@tanstack/react-query';
import { bridge } from '../../api/bridge.ts';
import { trpc } from '../../api/client.ts';
import { Button } from '../../ui/button.tsx';
import { Page, PageTitle } from '../../ui/layout.tsx';
import { ErrorNotice, Loading } from '../../ui/states.tsx';
import { ConfigForm } from './config-form.tsx';

export function SettingsScreen() {
  // The file may be open in an editor too.
  const options = { gcTime: 0, refetchOnWindowFocus: true };
  const { data, error, refetch } = useQuery(trpc.settings.read.queryOptions(undefined, options));
  const open = useMutation(trpc.settings.openFile.mutationOptions());
  if (error) {
    return (
      <Page>
        <PageTitle>Settings</PageTitle>
        <ErrorNotice
          error={error}
          title="The settings file has a fault"
          actions={
            <>
              {bridge && (
                <Button size="sm" busy={open.isPending} onClick={() => open.mutate()}>
                  Open the file
                </Button>
              )}
              <Button size="sm" onClick={() => refetch()}>
                Read it again
              </Button>
            </>
          }
        />
        <ErrorNotice error={open.error} />
      </Page>
    );
  }
  return data ? <ConfigForm saved={data.config} path={data.path} /> : <Loading />;
}
