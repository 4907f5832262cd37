const KB = 1024;
const MB = 1024 * KB;

/** Bounds on input and stored output, each far above real use. */
export const SIZE_LIMITS = {
  planBytes: 16 * MB,
  yamlDepth: 32,
  yamlAliases: 1000,
  /** Keys, values, punctuation and gaps. Parsing takes some hundred bytes of memory for each. */
  yamlTokens: 300_000,
  tasks: 1000,
  checks: 2000,
  answerBytes: 4 * MB,
  /** The end of a command's output that is read for its results. */
  commandOutputBytes: 16 * MB,
  commandOutputLines: 300_000,
  /** What one agent session or one check may leave on disk. */
  storedOutputBytes: 32 * MB,
  /** The end of a check's output, as kept in events, prompts and reports. */
  outputTailBytes: 4 * KB,
} as const;
