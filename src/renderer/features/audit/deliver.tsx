import { useMutation } from '@tanstack/react-query';
import { ClipboardCopy, Download, FolderOpen, GitMerge, Upload } from 'lucide-react';
import { useState } from 'react';
import { api } from '../../api/client.ts';
import { ActionBar } from '../../ui/action-bar.tsx';
import { Button } from '../../ui/button.tsx';
import { StatusIcon } from '../../ui/status.tsx';
import { ConfirmDialog } from '../inspect/confirm-dialog.tsx';
import type { AuditProps } from './props.ts';

function download({ name, text }: { name: string; text: string }): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'text/html' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Each gives what to tell the person. Applying and pushing need not: they are in the run's log. */
const ACTIONS = {
  apply: async (run: string) => void (await api.deliver.merge.mutate({ run })),
  push: async (run: string) => void (await api.deliver.push.mutate({ run })),
  async edit(run: string) {
    const { isCopy } = await api.deliver.openEditor.mutate({ run });
    return isCopy ? 'Opened a copy of the result. Edits there are not applied.' : 'Opened the project.';
  },
  async copy(run: string) {
    await navigator.clipboard.writeText(await api.deliver.describe.query({ run }));
    return 'Copied a pull request description.';
  },
  async export(run: string) {
    const result = await api.deliver.exportHtml.mutate({ run });
    if ('download' in result) return void download(result.download);
    return result.savedAs && `Saved ${result.savedAs}`;
  },
};
type Action = keyof typeof ACTIONS;

export function Deliver({ state, report, running }: AuditProps & { running: boolean }) {
  const [asking, setAsking] = useState<'apply' | 'push'>();
  const action = useMutation({ mutationFn: (name: Action) => ACTIONS[name](state.id) });
  const button = (name: Action) => ({
    busy: action.isPending && action.variables === name,
    onClick: () => action.mutate(name),
  });
  const delivered = new Map(
    state.deliveries.filter(({ head }) => head === state.head).map(({ how, target }) => [how, target]),
  );
  const told =
    action.data ||
    [...delivered].map(([how, target]) => `${how === 'applied' ? 'Applied' : 'Pushed'} to ${target}.`).join(' ');
  const partial = report.verdict === 'PARTIAL';
  const unready = running || state.landed.length === 0;
  const confirm = (name: Action) => {
    setAsking(undefined);
    action.mutate(name);
  };
  return (
    <ActionBar error={action.error}>
      <p role="status" className="flex min-w-0 flex-1 items-center gap-1.5 text-xs">
        {told && <StatusIcon kind="good" />}
        <span className="line-clamp-2">{told}</span>
      </p>
      <Button variant="ghost" icon={FolderOpen} {...button('edit')}>
        Open in editor
      </Button>
      <Button variant="ghost" icon={ClipboardCopy} title="Copy as a pull request description" {...button('copy')}>
        Copy for a PR
      </Button>
      <Button variant="ghost" icon={Download} {...button('export')}>
        Export HTML
      </Button>
      <Button
        icon={Upload}
        {...button('push')}
        disabled={unready || delivered.has('pushed')}
        onClick={() => setAsking('push')}
      >
        Push
      </Button>
      <Button
        variant={partial ? 'secondary' : 'primary'}
        icon={GitMerge}
        title="Merge the result into the project’s current branch"
        {...button('apply')}
        {...(partial && { onClick: () => setAsking('apply') })}
        disabled={unready || delivered.has('applied')}
      >
        Apply
      </Button>
      {asking && (
        <ConfirmDialog
          title={asking === 'push' ? `Push ${report.branch}?` : 'Apply a partial result?'}
          description={
            asking === 'push'
              ? `The branch goes to the project’s remote, where others can see it.${partial ? ' The result is PARTIAL.' : ''}`
              : 'What has landed is merged into the project’s current branch, though something is still missing.'
          }
          onClose={() => setAsking(undefined)}
          confirm={{ onClick: () => confirm(asking), children: asking === 'push' ? 'Push' : 'Apply anyway' }}
        />
      )}
    </ActionBar>
  );
}
