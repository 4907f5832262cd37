import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { Observation } from '../../../shared/evidence.ts';
import { comparisonOf } from '../../../shared/words/evidence.ts';
import { trpc } from '../../api/client.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Loaded } from '../../ui/states.tsx';

function Shot({ run, file, label }: { run: string; file: string; label: string }) {
  const image = useQuery(trpc.inspect.image.queryOptions({ run, file }));
  const [enlarged, setEnlarged] = useState(false);
  return (
    <figure className="flex min-w-0 flex-col gap-1">
      <Loaded query={image}>
        {(url) => (
          <>
            <button
              type="button"
              onClick={() => setEnlarged(true)}
              className="cursor-zoom-in overflow-hidden rounded-md border bg-sunken hover:border-line-strong"
            >
              <img src={url} alt={`Enlarge: ${label}`} className="aspect-16/10 w-full object-contain" />
            </button>
            {enlarged && (
              <Dialog size="lg" title={label} onClose={() => setEnlarged(false)}>
                <img src={url} alt={label} className="min-h-0 flex-1 object-contain" />
              </Dialog>
            )}
          </>
        )}
      </Loaded>
      <figcaption className="line-clamp-2 text-muted text-xs">{label}</figcaption>
    </figure>
  );
}

/** The picture of each step, after the last one beside its reference where there is one. */
export function Screenshots({ run, observation }: { run: string; observation: Observation }) {
  const { images = [] } = observation;
  const comparison = comparisonOf(observation);
  return (
    <>
      {comparison.length > 0 && (
        <div className="grid grid-cols-2 gap-3">
          {comparison.map((image) => (
            <Shot key={image.label} run={run} {...image} />
          ))}
        </div>
      )}
      {images.length > 0 && (
        <div className="grid grid-cols-[repeat(auto-fill,minmax(9rem,1fr))] gap-3">
          {images.map((image) => (
            <Shot key={image.file} run={run} {...image} />
          ))}
        </div>
      )}
    </>
  );
}
