import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import type { Report } from '../../shared/report.ts';
import { type Places, pathShortener } from '../../shared/short-paths.ts';
import type { RunLog } from '../store/run-log.ts';

/** What a person wrote or may run, and what `verify` holds against the plan and the commits. */
const VERBATIM = new Set('plan repairs task goal statement command diff id hold test'.split(' '));

export async function placesOf({ store, state }: RunLog): Promise<Places> {
  return { data: await realpath(store.home).catch(() => store.home), project: state.project.root, user: homedir() };
}

/** A report is made to be passed on, and this machine's folders mean nothing to its reader. */
export function withoutLocalPaths(report: Report, places: Places): Report {
  const shorten = pathShortener(places);
  const visit = (value: unknown): unknown => {
    if (typeof value === 'string') return shorten(value);
    if (Array.isArray(value)) return value.map(visit);
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => [key, VERBATIM.has(key) ? each : visit(each)]),
    );
  };
  return visit(report) as Report;
}
