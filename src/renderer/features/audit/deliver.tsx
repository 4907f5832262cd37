import { useMutation } from '@tanstack/react-query';
import { clsx } from 'clsx';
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

/** Each gives what to tell the person. */
const ACTIONS = {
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
type Delivery = 'apply' | 'push';

export function Deliver({ state, report, running }: AuditProps & { running: boolean }) {
  const [asking, setAsking] = useState<Delivery>();
  const action = useMutation({ mutationFn: (name: Action) => ACTIONS[name](state.id) });
  // Apart from the others, so that one of those cannot hide a refusal that is still on its way.
  const delivery = useMutation({
    mutationFn: (how: Delivery) => api.deliver[how === 'apply' ? 'merge' : 'push'].mutate({ run: state.id }),
    onMutate: () => action.reset(),
  });
  const button = (name: Action) => ({
    busy: action.isPending && action.variables === name,
    onClick() {
      if (!delivery.isPending) delivery.reset();
      action.mutate(name);
    },
  });
  const underWay = delivery.isPending ? delivery.variables : undefined;
  const delivered = new Map(
    state.deliveries.filter(({ head }) => head === state.head).map(({ how, target }) => [how, target]),
  );
  const told =
    action.data ||
    [...delivered].map(([how, target]) => `${how === 'applied' ? 'Applied' : 'Pushed'} to ${target}.`).join(' ');
  const partial = report.verdict === 'PARTIAL';
  const unready = running || state.landed.length === 0;
  const standing = running
    ? 'The run is still going.'
    : unready
      ? 'Nothing has landed to apply.'
      : 'Not applied to your project yet.';
  const confirm = (how: Delivery) => {
    setAsking(undefined);
    delivery.mutate(how);
  };
  return (
    <ActionBar error={delivery.error ?? action.error}>
      <p role="status" className="flex min-w-0 flex-1 items-center gap-1.5 text-xs">
        {told && <StatusIcon kind="good" />}
        <span className={clsx('line-clamp-2', !told && 'text-muted')}>{told || standing}</span>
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
        busy={underWay === 'push'}
        disabled={unready || underWay === 'apply' || delivered.has('pushed')}
        onClick={() => setAsking('push')}
      >
        Push
      </Button>
      <Button
        variant={partial ? 'secondary' : 'primary'}
        icon={GitMerge}
        title="Merge the result into the project’s current branch"
        busy={underWay === 'apply'}
        onClick={() => (partial ? setAsking('apply') : delivery.mutate('apply'))}
        disabled={unready || underWay === 'push' || delivered.has('applied')}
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
