import type { Request } from '../../shared/requests.ts';
import type { RunLog } from '../store/run-log.ts';
import { requireNotOvertaken } from './lineage/latest.ts';
import { decide } from './rules/requests.ts';

/** Records what a person asks. The run's owner carries it out; where it has none, drive the run afterwards. */
export function act(log: RunLog, request: Request): void {
  if (request.type !== 'pause' && request.type !== 'stop') requireNotOvertaken(log);
  log.transact((state) => decide(state, request));
}
