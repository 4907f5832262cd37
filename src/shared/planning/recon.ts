export interface FoundCommand {
  purpose: 'install' | 'build' | 'test' | 'lint';
  run: string;
  /** The file that says so. */
  evidence: string;
}

/** What Goalpost learns from a project's files, without running anything. */
export interface Recon {
  maturity: 'new' | 'grown';
  fileCount: number;
  languages: string[];
  commands: FoundCommand[];
  instructionFiles: string[];
  /** Ignored files that checkouts are likely to need. */
  carry: string[];
  /** Why a manifest gave no commands. The notices say it too. */
  unreadable?: string[];
  notices: string[];
}
