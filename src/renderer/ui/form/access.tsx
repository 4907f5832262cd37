import { Lines } from './bound.tsx';
import type { Path } from './form.ts';

/** The `access` of a plan, of the config, or of what lies `under` it. */
export function AccessFields({ under = [] }: { under?: Path }) {
  return (
    <div className="grid grid-cols-3 gap-3">
      <Lines at={[...under, 'access', 'hosts']} optional label="Hosts to reach" placeholder="api.example.com" mono />
      <Lines at={[...under, 'access', 'env']} optional label="Your variables to pass on" placeholder="API_KEY" mono />
      <Lines at={[...under, 'access', 'paths']} optional label="Folders to read" placeholder="~/data" mono />
    </div>
  );
}
