import type { AgentRole, BuiltInAgent, Casting } from '../../../shared/config.ts';
import type { SessionEnd, TranscriptEntry, Usage } from '../../../shared/session.ts';
import type { Environment } from '../../workspace/process/environment.ts';
import type { Enclosure } from '../../workspace/sandbox/types.ts';
import type { SessionFiles } from '../session-files.ts';
import type { SessionRequest } from '../types.ts';

/** What shapes an agent's command line. */
export type Briefing = Omit<SessionRequest<AgentRole>, 'run' | 'signal' | 'redact'> & {
  /** The sandbox for all that the agent runs. The agent itself keeps the user's environment, to sign in with. */
  enclosure?: Enclosure;
};

export interface Launch {
  /** Added to the casting's command. */
  args: string[];
  env: Environment;
  prompt: string;
}

export type Failure = Exclude<SessionEnd, { end: 'answered' | 'cancelled' }>;

/** How the agent itself says that it ended. An answer is not yet validated. */
export type Conclusion = ({ end: 'answered'; json: string } | Failure) & { usage?: Usage; model?: string };

export interface Exit {
  code: number;
  /** The end of standard error. */
  stderr: string;
}

/** Follows the output of one session. */
export interface OutputReader {
  /** Takes whole lines. */
  take(lines: string[]): TranscriptEntry[];
  /** Whether what it has read so far means that the session must not go on. */
  mustStop?(): boolean;
  conclude(exit: Exit): Conclusion;
}

export interface Adapter {
  /** Whether the output is an event stream, none of which may be skipped. */
  structured: boolean;
  launch(briefing: Briefing, files: SessionFiles, env: Environment): Promise<Launch>;
  createReader(files: SessionFiles, casting: Casting): OutputReader;
}

export interface Login {
  signedIn: boolean;
  billing: Casting['billing'];
  /** Who pays, in words. */
  account: string;
}

/** What is known of an installed CLI. */
export interface Installation extends Login {
  /** The defaults for routine and for hard work; missing where the CLI's own default must do. */
  models: { cheap?: string; strong?: string };
  highestEffort: string;
  /** Too old to be asked about its login. */
  outdated?: boolean;
  mcpServers: string[];
}

export interface AgentStatus extends Installation {
  name: BuiltInAgent;
  /** Missing where it is not installed. */
  path?: string;
}
