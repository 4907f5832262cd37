import type { RunLog } from '../store/run-log.ts';
import { liveReport } from './live-report.ts';
import { placesOf, withoutLocalPaths } from './local-paths.ts';
import { readPullRequestTemplate } from './pull-request-template.ts';
import { withMaskedDiffs } from './secrets.ts';

export const REPORT_FORMATS = ['json', 'md', 'html', 'pr'] as const;

/** `pr` is Markdown too, short enough for a pull request's description. */
export async function renderReport(log: RunLog, format: (typeof REPORT_FORMATS)[number]): Promise<string> {
  const report = withoutLocalPaths(liveReport(log), placesOf(log));
  if (format === 'json') return `${JSON.stringify(report, null, 2)}\n`;
  const shown = await withMaskedDiffs(log, report);
  if (format === 'html') return (await import('./html.ts')).renderHtml(shown, log);
  if (format === 'md') return (await import('./markdown.ts')).renderMarkdown(shown);
  const context = { issue: log.state.options.issue, template: await readPullRequestTemplate(log) };
  return (await import('./pull-request.ts')).renderPullRequest(shown, context);
}
