import type { ReportedFinding } from '../../../shared/answers.ts';
import type { Finding } from '../../../shared/state/types.ts';

/**
 * A task's findings after a review. `fixedFiles` is given for a re-review, which covers the earlier findings and the
 * fix: elsewhere only a blocker counts, so that reviews cannot go on finding new things for ever.
 */
export function mergeFindings(earlier: Finding[], reported: ReportedFinding[], fixedFiles?: string[]): Finding[] {
  const isRepeatOf = (old: Finding) => (found: ReportedFinding) =>
    found.earlier === old.id || (found.scenario === old.scenario && found.file === old.file);

  const kept = earlier.map((old): Finding => {
    if (old.status === 'dismissed') return old;
    const again = reported.filter(isRepeatOf(old));
    const worst = again.find(({ severity }) => severity !== 'minor') ?? again[0];
    if (worst) return { ...old, ...worst, status: 'open' };
    return old.severity === 'minor' ? old : { ...old, status: 'fixed' };
  });

  const inScope = [...(fixedFiles ?? []), ...earlier.flatMap(({ file }) => file ?? [])];
  // Reviewers give paths from the repository's root, from the project's folder, or in full.
  const isInScope = (file?: string) =>
    !fixedFiles || !file || inScope.some((path) => path.endsWith(file) || file.endsWith(path));

  const added = reported
    .filter((found) => !earlier.some((old) => isRepeatOf(old)(found)))
    .map((found, index): Finding => {
      const severity =
        found.severity === 'major' && !isInScope(found.file?.replace(/^\.\//, '')) ? 'minor' : found.severity;
      return { ...found, severity, id: `F${earlier.length + index + 1}`, status: 'open' };
    });
  return [...kept, ...added];
}
