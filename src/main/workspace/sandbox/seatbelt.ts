import type { Rule } from './wrapper.ts';

function clauses({ path, access }: Rule): string {
  const filter = `(subpath ${JSON.stringify(path)})`;
  // A hidden folder's metadata stays readable, or no path through it could be resolved.
  if (access === 'none') return `(deny file-read-data file-write* network-outbound ${filter})`;
  if (access === 'read') return `(allow file-read-data ${filter})`;
  return `(allow file-read-data file-write* network-outbound ${filter})`;
}

const BASE = [
  '(version 1)',
  '(allow default)',
  '(deny file-write*)',
  '(allow file-write* (subpath "/dev"))',
  // These would start a program outside the sandbox, or hand over the keychain's passwords.
  '(deny appleevent-send lsopen job-creation)',
  '(deny process-exec (literal "/usr/bin/security") (regex #"/git-credential-[^/]+$"))',
];

export const seatbelt = (rules: Rule[]): string[] => [
  '/usr/bin/sandbox-exec',
  '-p',
  [...BASE, ...rules.map(clauses)].join('\n'),
];
