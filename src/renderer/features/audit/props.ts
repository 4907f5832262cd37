import type { Report } from '../../../shared/report.ts';
import type { RunState } from '../../../shared/state/types.ts';

export interface AuditProps {
  state: RunState;
  report: Report;
}
