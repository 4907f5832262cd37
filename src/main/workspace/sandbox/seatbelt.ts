import type { Rule } from './wrapper.ts';

function clauses({ path, access }: Rule): string {
  const filter = `(subpath ${JSON.stringify(path)})`;
  // A hidden folder's metadata stays readable, or no path through it could be resolved.
  if (access === 'none') return `(deny file-read-data file-write* network-outbound ${filter})`;
  if (access === 'read') return `(allow file-read-data ${filter})`;
  return `(allow file-read-data file-write* network-outbound ${filter})`;
}

/** For `mktemp`, here-documents and browsers, which on macOS take no notice of $TMPDIR. */
const SYSTEM_TEMPORARIES = [
  '^/private/var/folders/[^/]+/[^/]+/T/tmp[.]',
  '^/private(/var)?/tmp/sh-thd',
  '^/private/var/folders/[^/]+/[^/]+/T/[.]?(com[.]google[.]Chrome|org[.]chromium[.]Chromium|com[.]microsoft[.]edgemac)[.]',
];

const BASE = [
  '(version 1)',
  '(allow default)',
  '(deny file-write*)',
  '(allow file-write* (subpath "/dev"))',
  ...SYSTEM_TEMPORARIES.map((pattern) => `(allow file-write* (regex #"${pattern}"))`),
  // These would start a program outside the sandbox, or hand over the keychain's passwords.
  '(deny appleevent-send lsopen job-creation)',
  '(deny process-exec (literal "/usr/bin/security") (regex #"/git-credential-[^/]+$"))',
];

export const seatbelt = (rules: Rule[]): string[] => [
  '/usr/bin/sandbox-exec',
  '-p',
  [...BASE, ...rules.map(clauses)].join('\n'),
];
