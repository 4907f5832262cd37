import { useMutation, useQuery } from '@tanstack/react-query';
import { ArrowLeft } from 'lucide-react';
import { Link } from 'wouter';
import { bridge } from '../../api/bridge.ts';
import { trpc } from '../../api/client.ts';
import { Button, buttonClass } from '../../ui/button.tsx';
import { Page, PageTitle } from '../../ui/layout.tsx';
import { ScreenHeader } from '../../ui/screen-header.tsx';
import { ErrorNotice, Loading } from '../../ui/states.tsx';
import { ConfigForm } from './config-form.tsx';

function SettingsFile() {
  // The file may be open in an editor too.
  const options = { gcTime: 0, refetchOnWindowFocus: true };
  const { data, error, refetch } = useQuery(trpc.settings.read.queryOptions(undefined, options));
  const open = useMutation(trpc.settings.openFile.mutationOptions());
  if (error) {
    return (
      <Page>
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

export function SettingsScreen({ back }: { back: string }) {
  return (
    <>
      <ScreenHeader>
        <div className="flex items-center gap-3">
          <Link href={back} className={buttonClass({ size: 'sm' })}>
            <ArrowLeft size={14} />
            Back
          </Link>
          <PageTitle>Settings</PageTitle>
        </div>
      </ScreenHeader>
      <SettingsFile />
    </>
  );
}
