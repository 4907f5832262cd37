import { gfmToMarkdown } from 'mdast-util-gfm';
import { toMarkdown } from 'mdast-util-to-markdown';
import type { Report } from '../../shared/report.ts';
import { lacksOf } from '../../shared/words/missing.ts';
import { titleOf, unmetFirst } from '../../shared/words/report.ts';
import { describeSpend } from '../../shared/words/sessions.ts';
import { auditBlocks } from './document/audit.ts';
import { aside, type Block, code, listOf, paragraph, section, strong } from './document/nodes.ts';
import {
  afterBlocks,
  claimTable,
  missingBlocks,
  originBlock,
  remarkBlocks,
  verdictBlocks,
} from './document/summary.ts';

/** The most characters that GitHub takes in a description. */
const PULL_REQUEST_LIMIT = 65_536;

const write = (children: Block[]): string =>
  toMarkdown({ type: 'root', children }, { bullet: '-', extensions: [gfmToMarkdown({ tablePipeAlign: false })] });

export const renderMarkdown = (report: Report): string =>
  write(
    auditBlocks(report, {
      picturesOf: ({ after }) =>
        listOf(after?.images ?? [], ({ label, file }) => [paragraph(`${label}: `, code(file))]),
    }),
  );

/** Holds no check's output. Its lists are cut until it fits. */
export function renderPullRequest(report: Report, limit = 64): string {
  const cut = <Item>(items: Item[], make: (items: Item[]) => Block[]): Block[] => [
    ...make(items.slice(0, limit)),
    ...(items.length > limit ? [paragraph(aside(`${items.length - limit} more in the full report.`))] : []),
  ];
  const landed = report.tasks.filter(({ status }) => status === 'done');
  const text = write([
    paragraph(titleOf(report)),
    ...verdictBlocks(report),
    ...cut(lacksOf(report), missingBlocks),
    ...cut(landed, (tasks) =>
      section(
        'Changes',
        listOf(tasks, ({ title, summary }) => [
          paragraph(strong(summary ? `${title}:` : title), summary ? ` ${summary}` : ''),
        ]),
      ),
    ),
    ...cut(unmetFirst(report.criteria), (claims) => claimTable('Criteria', claims)),
    ...cut(unmetFirst(report.gates), (claims) => claimTable('Gates', claims)),
    ...cut(report.after, afterBlocks),
    ...remarkBlocks(report, limit >> 2),
    { type: 'thematicBreak' },
    originBlock(report),
    paragraph(describeSpend(report.spend)),
  ]);
  return text.length > PULL_REQUEST_LIMIT && limit > 0 ? renderPullRequest(report, limit >> 1) : text;
}
