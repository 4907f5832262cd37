import { quoteForShell } from '../../workspace/process/shell.ts';
import { kindOf } from '../apparatus/classify.ts';
import { isShellScript } from '../apparatus/shell-scripts.ts';
import { below } from '../apparatus/sources.ts';
import { isCode } from '../apparatus/test-paths.ts';
import { type Inquiry, listSome } from '../inquiry.ts';
import { hiddenFiles } from '../runs.ts';
import { mergeLayers, readTexts, withOverlay } from '../trees.ts';
import { type ProbeSubject, readProduct } from './probe.ts';

const asCall = (call: string, status: string) => `${call}(${status})`;

/** `status` is 97 in a process whose program is inline code, a test runner or one of `mains`, and 0 in any other. */
export const LANGUAGES = [
  {
    files: /\.[cm]?[jt]sx?$/,
    exits: /\b(process\s*\.\s*(?:exit|reallyExit))\(\s*0?\s*\)/g,
    exit: asCall,
    status: (mains: string[]) =>
      `!process.argv[1] || ${JSON.stringify(mains)}.some((path) => process.argv[1].replaceAll('\\\\', '/').endsWith(path)) ? 97 : 0`,
  },
  {
    files: /\.py$/,
    exits:
      /(?<![\w.])(?<!def )(sys\.exit|os\._exit|exit|quit|raise SystemExit)(?:\(\s*(?:0|None)?\s*\)|(?<=SystemExit)(?!\())/g,
    exit: asCall,
    status: (mains: string[]) =>
      `97 if ("/" + __import__("sys").argv[0].replace("\\\\", "/")).endswith(tuple(${JSON.stringify(mains)} + ["/-c", "/-", "/pytest", "pytest/__main__.py", "unittest"])) else 0`,
  },
  {
    files: /\.(ba)?sh$/,
    // An indented one may be in a function that the tests call in a subshell.
    exits: /^(exit)(?: +0)?[ \t]*(?=[;#\r]|$)/gm,
    exit: (call: string, status: string) => `${call} "$(${status})" `,
    status: (mains: string[]) =>
      `case "/$0" in (${['/sh', '/bash', ...mains].map((path) => `*${quoteForShell(path)}`).join('|')}) echo 97 ;; (*) echo 0 ;; esac`,
  },
];
const EXPECTS_EXIT = /SystemExit|process\s*,\s*['"]exit|process\.exit\s*=/;
const INTERPRETER = /node|python|tsx|bun|deno|^(\.|source|(ba)?sh)$/;

/**
 * Code that ends the check's own process with status 0 passes any check that has not failed yet. So the check runs once
 * more with new exits made to fail, but only inside that process: a program that it starts may exit as it likes.
 */
export async function findEarlyExit(inquiry: Inquiry, subject: ProbeSubject): Promise<string | undefined> {
  const { spec, seal, run, isGood } = subject;
  const mayLoadProduct =
    run.results ||
    run.followed.scripts.some((path) => isShellScript(path)) ||
    run.followed.leaves.some(({ argv, captured }) => !captured && INTERPRETER.test(argv[0] ?? ''));
  if (!mayLoadProduct || spec.check.token) return undefined;

  const { after, files } = await readProduct(inquiry, subject, inquiry.base);
  const measures = (path: string) =>
    seal.own.includes(path) || /^(test|script)$/.test(kindOf(seal.apparatus, path) ?? '');
  const exiting = files.flatMap(({ path, old = '', now = '' }) => {
    const count = (text: string, exits: RegExp) => text.match(exits)?.length ?? 0;
    const language = LANGUAGES.find(({ files, exits }) => files.test(path) && count(now, exits) > count(old, exits));
    return language && !measures(path) ? { path, now, language } : [];
  });
  if (exiting.length === 0) return undefined;

  const hidden = hiddenFiles(inquiry.ctx, spec.check);
  const tree = withOverlay(after, mergeLayers(spec.overlay, hidden));
  const texts = await readTexts(
    tree,
    [...tree.files.filter(measures), ...hidden.map(({ path }) => path)].filter(isCode),
  );
  const inProcess = run.results ? [...texts.values()] : run.followed.scripts.map((path) => texts.get(path) ?? '');
  if ([spec.command, ...inProcess].some((text) => EXPECTS_EXIT.test(text))) return undefined;

  const mains = [...texts.keys()].map((path) => `/${below(seal.apparatus.subfolder, path)}`);
  const overlay = exiting.map(({ path, now, language }) => ({
    path,
    content: now.replace(language.exits, (_, call) => language.exit(call, language.status(mains))),
  }));
  const rewritten = await inquiry.runner.run({ ...spec, overlay: mergeLayers(spec.overlay, overlay) }, isGood);
  // A linter in the same command may dislike the rewritten line, and that is no exit.
  const hasExited =
    rewritten.exitCode === 97 ||
    (!isGood(rewritten) && (run.results ? run.followed.linters.length === 0 : /\b97\b/.test(rewritten.output)));
  if (!hasExited) return undefined;
  return `It passes only because ${listSome(exiting.map(({ path }) => path))} ends the check's own process with status 0. Do not exit in code that is imported.`;
}
