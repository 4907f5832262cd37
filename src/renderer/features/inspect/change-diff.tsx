import { useQuery } from '@tanstack/react-query';
import { capitalize } from '../../../shared/format.ts';
import type { Change } from '../../../shared/project.ts';
import { trpc } from '../../api/client.ts';
import { Disclosure } from '../../ui/layout.tsx';
import { PagedRows } from '../../ui/paged.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Tag } from '../../ui/status.tsx';
import { Patch } from './patch.tsx';

interface ChangeProps {
  run: string;
  change: Change;
}

const OPEN_AT_FIRST = 6;
const TONE_OF = { added: 'good', modified: 'neutral', deleted: 'bad' } as const;
/** What lies between two commits never changes. */
const FOR_GOOD = { staleTime: Number.POSITIVE_INFINITY };

function FileDiff({ run, change: { base, commit }, path }: ChangeProps & { path: string }) {
  const diff = useQuery(trpc.inspect.diff.queryOptions({ run, base, commit, path }, FOR_GOOD));
  return (
    <Loaded query={diff}>
      {({ text }) =>
        text === null ? <p className="text-muted">This change is too large to show here.</p> : <Patch text={text} />
      }
    </Loaded>
  );
}

/** The files of a change. Each one's lines are fetched when it is opened. */
export function ChangeDiff({ run, change }: ChangeProps) {
  const { base, commit } = change;
  const query = useQuery(trpc.inspect.changedFiles.queryOptions({ run, base, commit }, FOR_GOOD));
  return (
    <Loaded query={query}>
      {(files) =>
        files.length === 0 ? (
          <p className="text-muted">No file changed.</p>
        ) : (
          <PagedRows key={commit} items={files}>
            {({ path, status }, index) => (
              <Disclosure
                row
                defaultOpen={index < OPEN_AT_FIRST}
                summary={
                  <span className="flex items-center justify-between gap-2">
                    <span className="wrap-anywhere font-mono text-xs">{path}</span>
                    <Tag tone={TONE_OF[status]}>{capitalize(status)}</Tag>
                  </span>
                }
              >
                <FileDiff run={run} change={change} path={path} />
              </Disclosure>
            )}
          </PagedRows>
        )
      }
    </Loaded>
  );
}
