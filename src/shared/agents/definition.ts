import type { Access } from '../access.ts';
import type { AssignedAgent } from '../config.ts';

/**
 * All that Goalpost knows about a built-in agent. Role assignment, `doctor`, Settings, the sandbox and `verify` read
 * it.
 */
export interface AgentDefinition {
  title: string;
  /** The commands that a person runs to install it, and to sign in. */
  install: string;
  login: string;
  /** Variables that hold its credentials. No check, service or other agent gets them. */
  keys: string[];
  /** Those of the `keys` that silently replace a subscription login, and are billed by use. */
  billedKeys: string[];
  /** Below the home folder. They stay hidden from commands when `access` opens a folder above them. */
  loginFiles: string[];
  /** The default models for routine and for hard work. Where one is missing, the agent's own default is used. */
  models: { cheap?: string; strong?: string };
  /** Missing where it is given an effort only when the user names one. */
  highestEffort?: string;
  /** The arguments that open its own interface, for a person who takes over a task. */
  takeOver(model: string | undefined): string[];
  /**
   * True if Goalpost can always find its login, so that a run without one is refused at once. Otherwise the first
   * session tells.
   */
  loginIsCertain?: boolean;
  /** It reads files by running shell commands, so even its read-only roles need a sandbox. */
  readsByCommands?: boolean;
  /** For one that speaks the Agent Client Protocol. Any other needs an adapter of its own. */
  acp?: AcpProfile;
}

export interface Login {
  signedIn: boolean;
  billing: AssignedAgent['billing'];
  /** Who pays, in words. */
  account: string;
}

export const SIGNED_OUT: Login = { signedIn: false, billing: 'unknown', account: 'nobody' };

export interface UserSettings {
  env: Record<string, string>;
  /** These take a full path, or one below the home folder. */
  fullPath(path: string): string;
  /** A file that is missing or broken is an empty object. */
  readJson(path: string): Record<string, unknown>;
  /** Of a `.env` file. */
  readVariables(path: string): Partial<Record<string, string>>;
}

export interface AcpSession extends Pick<AssignedAgent, 'model' | 'effort' | 'billing' | 'minutes'> {
  mayWrite: boolean;
  /** An empty folder, to stand in for the one in which the agent keeps its settings and history. */
  folder: string;
  /** Folders beside its working folder that it must be able to open. */
  otherFolders: string[];
}

export interface AcpStart {
  args: string[];
  env: Record<string, string>;
  /** The model that it takes from the user's settings, where it would not say so itself. */
  model?: string;
  /** To be written below the session's `folder`, as JSON. */
  files?: Record<string, object>;
  /** The same below the sandbox's home folder. With no sandbox, the agent has the user's own. */
  homeFiles?: Record<string, object>;
  /** A folder of the user's that joins the end of the sandbox's PATH. */
  programs?: string;
  /** What the sandbox must let through for it to reach its model. */
  access: Access;
  /** The tokens of its login, to be kept out of the transcript. */
  secrets?: string[];
}

export interface AcpProfile {
  findLogin(user: UserSettings, preferKey: boolean): Login;
  /** Also sets the model, and gives read-only roles no tool that could write. */
  start(user: UserSettings, session: AcpSession): AcpStart;
  /**
   * Files in a checkout that it always runs or obeys. They are renamed for read-only roles, so that a worker cannot
   * steer its own reviewer.
   */
  obeys: string[];
  /** For a login whose old token stops working on renewal, so that the new one must be copied back to the user's file. */
  renewal?: {
    usersFile(env: UserSettings['env']): string;
    /** Below the sandbox's home folder. */
    sessionsFile: string;
    merge(stored: Record<string, unknown>, renewed: Record<string, unknown>): object;
  };
  /** The tokens that it reports for a turn are those of the turn's last request, so the others' are estimated. */
  countsLastRequestOnly?: boolean;
  /** It logs a line like this on standard error and then waits, for days if the API says so. A group holds the cause. */
  retryNotice?: RegExp;
}

/** The MCP server and tool by which an agent hands in its answer. */
export const ANSWER_SERVER = 'goalpost';
export const ANSWER_TOOL = 'submit_answer';

export const modelFlag = (model: string | undefined): string[] => (model ? [`--model=${model}`] : []);

/** The servers of all the web addresses in a text, as `access.hosts` takes them. */
export const hostsIn = (text: string | undefined): string[] =>
  (text?.match(/https?:\/\/[^\s"'\\]+/g) ?? []).flatMap((address) => URL.parse(address)?.host ?? []);
