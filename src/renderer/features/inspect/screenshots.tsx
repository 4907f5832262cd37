import { useQuery } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useState } from 'react';
import type { Observation } from '../../../shared/evidence.ts';
import { comparisonOf } from '../../../shared/words/evidence.ts';
import { trpc } from '../../api/client.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Loaded } from '../../ui/states.tsx';

type Image = NonNullable<Observation['images']>[number];

const useImage = (run: string, { file }: Image) => useQuery(trpc.inspect.image.queryOptions({ run, file }));

function Thumbnail({ run, image, onOpen }: { run: string; image: Image; onOpen(): void }) {
  return (
    <figure className="flex min-w-0 flex-col gap-1">
      <Loaded query={useImage(run, image)}>
        {(url) => (
          <button
            type="button"
            onClick={onOpen}
            className="cursor-zoom-in overflow-hidden rounded-md border bg-sunken hover:border-line-strong"
          >
            <img src={url} alt={`Enlarge: ${image.label}`} className="aspect-16/10 w-full object-contain" />
          </button>
        )}
      </Loaded>
      <figcaption className="line-clamp-2 text-muted text-xs">{image.label}</figcaption>
    </figure>
  );
}

function Enlarged({ run, image }: { run: string; image: Image }) {
  return (
    <Loaded query={useImage(run, image)}>
      {(url) => <img src={url} alt={image.label} className="min-h-0 flex-1 rounded-md bg-sunken object-contain" />}
    </Loaded>
  );
}

/** The picture of each step, after the last one beside its reference where there is one. */
export function Screenshots({ run, observation }: { run: string; observation: Observation }) {
  const { images = [] } = observation;
  const comparison = comparisonOf(observation);
  const all = [...comparison, ...images];
  const [place, setPlace] = useState(-1);
  const enlarged = all[place];
  const turn = (by: number) => setPlace((place + by + all.length) % all.length);
  const thumbnail = (image: Image) => (
    <Thumbnail key={image.label + image.file} run={run} image={image} onOpen={() => setPlace(all.indexOf(image))} />
  );
  return (
    <>
      {comparison.length > 0 && <div className="grid grid-cols-2 gap-3">{comparison.map(thumbnail)}</div>}
      {images.length > 0 && (
        <div className="grid grid-cols-[repeat(auto-fill,minmax(9rem,1fr))] gap-3">{images.map(thumbnail)}</div>
      )}
      {enlarged && (
        <Dialog
          size="lg"
          title={enlarged.label}
          onClose={() => setPlace(-1)}
          footer={
            all.length > 1 && (
              <>
                <span className="mr-auto text-muted tabular-nums">
                  {place + 1} of {all.length}
                </span>
                <Button icon={ChevronLeft} repeats onClick={() => turn(-1)}>
                  Previous
                </Button>
                <Button repeats onClick={() => turn(1)}>
                  Next <ChevronRight size={14} />
                </Button>
              </>
            )
          }
        >
          <Enlarged run={run} image={enlarged} />
        </Dialog>
      )}
    </>
  );
}
