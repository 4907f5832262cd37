import type { Request } from '../../shared/requests.ts';
import type { RunLog } from '../store/run-log.ts';
import { requireNotOvertaken } from './lineage/latest.ts';
import { decideTogether } from './rules/requests.ts';

/** Records what a person asks. The run's owner carries it out; where it has none, drive the run afterwards. */
export function act(log: RunLog, ...requests: Request[]): void {
  if (requests.some(({ type }) => type !== 'pause' && type !== 'stop')) requireNotOvertaken(log);
  log.transact((state) => decideTogether(state, requests));
}
