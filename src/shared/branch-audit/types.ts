import type { ClaimResult, Failure, HeldChange, Observation, Remark, TestChange } from '../evidence.ts';
import type { Sha } from '../project.ts';
import type { Verdict } from '../report/schema.ts';
import type { RunningCommand } from '../state/types.ts';

export interface AuditedGate extends Pick<ClaimResult, 'id' | 'status' | 'reason'> {
  command: string;
  before?: Observation;
  after?: Observation;
}

/** What `goalpost audit` found. Keys that a run's report also has mean the same in both. */
export interface BranchAudit {
  version: 1;
  verdict: Verdict;
  /** Missing on a detached head. */
  branch?: string;
  /** The name of the ref that it was compared with. */
  base: string;
  baseline: Sha;
  /** Missing where the folder has no commit. */
  head?: Sha;
  /** Audited on top of `head`. */
  uncommitted: string[];
  changedFiles: number;
  setup?: string;
  gates: AuditedGate[];
  failures: Omit<Failure, 'advice'>[];
  /** Old tests that were weakened or no longer pass. */
  holds: HeldChange[];
  /** A person has accepted the changes in `holds`. */
  accepted: boolean;
  testChanges: TestChange[];
  /** The diff of the changed test files that no entry of `holds` shows. */
  testDiff: string;
  escapes: HeldChange[];
  remarks: Remark[];
  warnings: string[];
}

export interface AuditProgress {
  commands: RunningCommand[];
  /** Set once it has ended. */
  audit?: BranchAudit;
}
