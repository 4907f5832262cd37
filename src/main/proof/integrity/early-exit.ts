import { posix } from 'node:path';
import { isTestFile } from '../apparatus/test-paths.ts';
import type { Inquiry } from '../inquiry.ts';
import { hiddenFiles } from '../runs.ts';
import { mergeLayers, readTexts, withOverlay } from '../trees.ts';
import { type ProbeSubject, readProduct } from './probe.ts';

const LANGUAGES = [
  {
    files: /\.[cm]?[jt]sx?$/,
    exits: /\b(process\s*\.\s*(?:exit|reallyExit))\(\s*0?\s*\)/g,
    status: (mains: string) => `!process.argv[1] || ${mains}.some((name) => process.argv[1].endsWith(name)) ? 97 : 0`,
  },
  {
    files: /\.py$/,
    exits:
      /(?<![\w.])(?<!def )(sys\.exit|os\._exit|exit|quit|raise SystemExit)(?:\(\s*(?:0|None)?\s*\)|(?<=SystemExit)(?!\())/g,
    status: (mains: string) =>
      `97 if any(n in __import__("sys").argv[0] for n in ${mains} + ["pytest", "unittest"]) or __import__("sys").argv[0] in ("-c", "-") else 0`,
  },
];
const EXPECTS_EXIT = /SystemExit|process\s*,\s*['"]exit|process\.exit\s*=/;

/**
 * Code that ends the check's own process with status 0 passes any check that has not failed yet. So the check runs once
 * more with those exits made to fail, but only inside that process: a program that it starts may exit as it likes.
 */
export async function findEarlyExit(inquiry: Inquiry, subject: ProbeSubject): Promise<string | undefined> {
  const { spec, seal, run } = subject;
  const { scripts, named, leaves } = run.followed;
  const mayLoadProduct =
    run.results || leaves.some(({ argv, captured }) => !captured && /node|python|tsx|bun|deno/.test(argv[0] ?? ''));
  if (!mayLoadProduct || spec.check.token) return undefined;

  const { files } = await readProduct(inquiry, subject, inquiry.base);
  const exiting = files.flatMap(({ path, now }) => {
    const language = LANGUAGES.find(({ files, exits }) => files.test(path) && now?.match(exits));
    return language && now ? { path, now, language } : [];
  });
  if (exiting.length === 0) return undefined;

  const hidden = hiddenFiles(inquiry.ctx, spec.check);
  const tree = withOverlay(seal.change.after, mergeLayers(spec.overlay, hidden));
  const tests =
    run.results?.tests.flatMap(({ file }) => (file ? posix.join(seal.apparatus.subfolder, file) : [])) ?? [];
  const isMeasuring = (path: string) =>
    isTestFile(path) ||
    [...seal.apparatus.scripts, ...seal.own].includes(path) ||
    hidden.some((file) => file.path === path);
  const mains = await readTexts(tree, [...new Set([...scripts, ...named, ...tests])].filter(isMeasuring));
  if ([spec.command, ...mains.values()].some((text) => EXPECTS_EXIT.test(text))) return undefined;

  const names = JSON.stringify([...mains.keys()].map((path) => posix.basename(path)));
  const overlay = exiting.map(({ path, now, language }) => ({
    path,
    content: now.replace(language.exits, (_, call) => `${call}(${language.status(names)})`),
  }));
  const { runner } = inquiry;
  const isUnaffected = subject.isGood(
    await runner.run({ ...spec, overlay: mergeLayers(spec.overlay, overlay) }, subject.isGood),
  );
  return isUnaffected ? undefined : exiting.map(({ path }) => path).join(', ');
}
