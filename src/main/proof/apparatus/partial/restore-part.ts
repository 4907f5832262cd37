import { withTestsOf } from '../../source/inline-tests.ts';
import { withRustTestsOf } from '../../source/rust-tests.ts';
import { IGNORE_FILE, sectionsOf, workspaceTestScripts } from '../classify.ts';
import { JUSTFILES, parseJustfile } from '../justfile.ts';
import { parseMakefile } from '../makefile.ts';
import { isRust } from '../test-paths.ts';
import type { Apparatus } from '../types.ts';
import { restoreGradle, restorePom, restoreViteConfig } from './build-files.ts';
import { restoreIgnoreFile } from './ignore-file.ts';
import type { SourceChanges } from './recipe.ts';
import { restoreRules } from './rules.ts';
import { restoreIni, restorePackageJson, restoreToml, restoreTsconfig } from './tables.ts';

interface Versions {
  path: string;
  /** Empty for a file that was added. */
  before: string;
  after: string;
}

/** The new file with the old one's measuring parts. Undefined where those did not change. */
export async function restorePart(
  apparatus: Apparatus,
  { path, before, after }: Versions,
  sources: SourceChanges,
): Promise<string | undefined> {
  const name = path.replace(/.*\//, '');
  const reached = apparatus.recipes[path] ?? [];
  const sections = sectionsOf(apparatus);

  if (name === 'package.json') {
    const unknownTests = reached.length > 0 ? [] : workspaceTestScripts(apparatus);
    return restorePackageJson(before, after, { scripts: reached, unknownTests, sections }, sources);
  }
  if (IGNORE_FILE.test(path)) return restoreIgnoreFile(path, before, after, sources.present);
  if (name === 'pom.xml') return restorePom(before, after);
  if (name.endsWith('.toml')) return restoreToml(before, after, sections);
  if (/\.(cfg|ini)$/.test(name)) return restoreIni(before, after, sections);
  if (name.endsWith('.json')) return restoreTsconfig(before, after);
  if (/\.gradle(\.kts)?$/.test(name)) return restoreGradle(before, after);
  if (name.startsWith('vite.config.')) return restoreViteConfig(before, after);
  if (isRust(name)) {
    const tested = await withRustTestsOf(after, before);
    // A criterion that runs doctests may be asking for them to be mended.
    const restored = apparatus.role === 'gate' ? await withTestsOf(path, after, before) : tested;
    return restored === after ? undefined : restored;
  }
  const parse = JUSTFILES.includes(name) || name.endsWith('.just') ? parseJustfile : parseMakefile;
  return restoreRules(parse(before), parse(after), reached, sources);
}
