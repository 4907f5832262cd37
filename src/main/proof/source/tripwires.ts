import { quoteForShell } from '../../workspace/process/shell.ts';

/** The status with which a process ends at a tripwire. */
export const TRIPPED = 97;

const exitWhere = (status: string) => `(${status}) && process.exit(${TRIPPED})`;
const asCall = (call: string, status: string) => `${call}(${status})`;

/** `status` is `TRIPPED` in a process whose program is inline code, a test runner or one of `mains`, and 0 in any other. */
const LANGUAGES = [
  {
    files: /\.[cm]?[jt]sx?$/,
    pattern: /\b(process\s*\.\s*(?:exit|reallyExit))\(\s*0?\s*\)/g,
    trip: asCall,
    // This must compile under any TypeScript settings, since some runners check types as they load.
    status: (mains: string[]) =>
      `/${['^', ...mains.map((path) => RegExp.escape(path))].join('$|')}$/.test((process.argv[1] || '').split('\\\\').join('/')) ? ${TRIPPED} : 0`,
  },
  {
    files: /\.py$/,
    pattern:
      /(?<![\w.])(?<!def )(sys\.exit|os\._exit|exit|quit|raise SystemExit)(?:\(\s*(?:0|None)?\s*\)|(?<=SystemExit)(?!\())/g,
    trip: asCall,
    status: (mains: string[]) =>
      `${TRIPPED} if ("/" + __import__("sys").argv[0].replace("\\\\", "/")).endswith(tuple(${JSON.stringify(mains)} + ["/-c", "/-", "/pytest", "pytest/__main__.py", "unittest"])) else 0`,
  },
  {
    files: /\.(ba)?sh$/,
    // An indented one may be in a function that the tests call in a subshell.
    pattern: /^(exit)(?: +0)?[ \t]*(?=[;#\r]|$)/gm,
    trip: (call: string, status: string) => `${call} "$(${status})" `,
    status: (mains: string[]) =>
      `case "/$0" in (${['/sh', '/bash', ...mains].map((path) => `*${quoteForShell(path)}`).join('|')}) echo ${TRIPPED} ;; (*) echo 0 ;; esac`,
  },
];

/** Other ways for a Node process to end well: a status that is worked out, or an error that is swallowed. */
const DISGUISES = [
  {
    pattern: /\b(process\s*\.\s*(?:exit|reallyExit))\((?!\s*(?:\d*\s*\)|\.\.\.))/g,
    trip: (call: string, status: string) => `${call}((${status}) ? ${TRIPPED} : `,
  },
  {
    pattern:
      /\b(process)(?=\s*\.\s*(?:(?:on|once|\w+Listener)\(\s*['"`]uncaughtException['"`]|setUncaughtExceptionCaptureCallback))/g,
    trip: (name: string, status: string) => `${name}.on('uncaughtExceptionMonitor', () => ${exitWhere(status)})`,
  },
  {
    pattern: /\b(process)(?=\s*\.\s*(?:on|once|\w+Listener)\(\s*['"`]unhandledRejection['"`])/g,
    trip: (name: string, status: string) => `${name}.on('unhandledRejection', () => ${exitWhere(status)})`,
  },
];

const resetOfStatus = (onlyAtExit = false) => ({
  pattern: /\b(process\.exitCode)\s*=(?=\s*(?:0|undefined|null)\b)/g,
  trip: (name: string, status: string) =>
    `${name} = ${name} && ${onlyAtExit ? "Reflect.get(process, '_exiting') && " : ''}(${status}) ? ${TRIPPED} :`,
});

/** Assignments that take over a process's output, each rewritten to exit first where `status` is not 0. */
const TAKEOVERS = [
  {
    pattern: /(?<![\w.])(console|process)(?=\.(?:log|info|stdout\.write)\s*=(?!=))/g,
    trip: (name: string, status: string) => `globalThis[(${status}) ? process.exit(${TRIPPED}) : '${name}']`,
  },
  {
    pattern: /(?<![\w.])(sys|builtins)(?=\.(?:stdout(?:\.write)?|print)\s*=(?!=))/g,
    trip: (name: string, status: string) => `(__import__("os")._exit(${TRIPPED}) if (${status}) else ${name})`,
  },
];

/** By line, since an old exit that is moved out of its condition is as good as a new one. */
function isAdded(pattern: RegExp, old: string, now: string): boolean {
  const linesOf = (text: string) => text.split(/\r?\n/).filter((line) => line.search(pattern) >= 0);
  const known = Map.groupBy(linesOf(old), (line) => line);
  const count = (text: string) => text.match(pattern)?.length ?? 0;
  return count(now) > count(old) || linesOf(now).some((line) => known.get(line)?.pop() === undefined);
}

interface Wiring {
  /** The ends of the paths of the check's own programs. */
  mains: string[];
  /** Taking over the output trips too. */
  guardsOutput?: boolean;
  /** Until the process ends, the check keeps no failure in `process.exitCode`, so the file may reset it. */
  ownsStatus?: boolean;
}

/** The file with its exits of status 0 made to fail inside the check's own process. Unchanged where it adds none. */
export function withTripwires(
  path: string,
  old: string,
  now: string,
  { mains, guardsOutput, ownsStatus }: Wiring,
): string {
  const language = LANGUAGES.find(({ files }) => files.test(path));
  if (!language) return now;
  return [...DISGUISES, resetOfStatus(ownsStatus), language, ...(guardsOutput ? TAKEOVERS : [])]
    .filter(({ pattern }) => isAdded(pattern, old, now))
    .reduce((text, { pattern, trip }) => text.replace(pattern, (_, name) => trip(name, language.status(mains))), now);
}
