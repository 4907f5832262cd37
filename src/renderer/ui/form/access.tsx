import { Lines } from './bound.tsx';

/** The `access` of a plan or of the config. */
export function AccessFields() {
  return (
    <div className="grid grid-cols-3 gap-3">
      <Lines at={['access', 'hosts']} optional label="Hosts to reach" placeholder="api.example.com" mono />
      <Lines at={['access', 'env']} optional label="Your variables to pass on" placeholder="API_KEY" mono />
      <Lines at={['access', 'paths']} optional label="Folders to read" placeholder="~/data" mono />
    </div>
  );
}
