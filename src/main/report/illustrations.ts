import type { Element, ElementContent, Properties } from 'hast';
import { describeSeries, legendOf, type MetricSeries, PLOT_BOX, plotMetric } from '../../shared/metric-plot.ts';
import type { Change } from '../../shared/project.ts';
import { messageOf } from '../../shared/refusal.ts';
import type { Report } from '../../shared/report.ts';
import { seriesOf } from '../../shared/state/experiments.ts';
import { landedTasks } from '../../shared/state/select.ts';
import { comparisonOf } from '../../shared/words/evidence.ts';
import type { RunLog } from '../store/run-log.ts';
import { diffText } from '../workspace/git/diff.ts';
import { openRepo } from '../workspace/repo.ts';
import { readImage } from './artifacts.ts';
import type { Illustrations } from './document/audit.ts';
import { aside, type Block, code, codeBlock, optional, paragraph } from './document/nodes.ts';

/** The most of one task's diff that the file holds. */
const DIFF_LENGTH = 60_000;

export const element = (
  tagName: string,
  properties: Properties,
  ...children: (ElementContent | string)[]
): Element => ({
  type: 'element',
  tagName,
  properties,
  children: children.map((child) => (typeof child === 'string' ? { type: 'text', value: child } : child)),
});

const figure = (content: Element, caption: string) =>
  element('figure', {}, content, element('figcaption', {}, caption));

const row = (className: string, figures: Element[]): Block => ({
  type: 'paragraph',
  children: [],
  data: { hName: 'div', hProperties: { className: [className] }, hChildren: figures },
});

function plotBlock(series: MetricSeries): Block {
  const shapes = plotMetric(series).map(({ tag, attributes, text = '' }) => element(tag, attributes, text));
  const svg = element('svg', { role: 'img', ariaLabel: describeSeries(series), viewBox: PLOT_BOX }, ...shapes);
  return row('plot', [figure(svg, legendOf(series))]);
}

async function pictureBlocks({ store, state }: RunLog, { id, hidden, after }: Report['criteria'][number]) {
  const gallery = async (className: string, images: { label: string; file: string }[] = []) => {
    const figures = images.map(({ label, file }) =>
      readImage(store.home, state.id, file).then(
        (src) => figure(element('img', { src, alt: label }), label),
        (error) => figure(element('p', {}, messageOf(error)), label),
      ),
    );
    return images.length ? [row(className, await Promise.all(figures))] : [];
  };
  // The report leaves a hidden check's measurement out until it may be shown.
  const series = hidden && !after?.measurement ? undefined : seriesOf(state, id);
  return [
    ...optional(series, plotBlock),
    ...(await gallery('comparison', after && comparisonOf(after))),
    ...(await gallery('steps', after?.images)),
  ];
}

function diffBlocks(text: string, { commit }: Change): Block[] {
  if (text.length <= DIFF_LENGTH) return optional(text, () => codeBlock(text, 'diff'));
  return [
    codeBlock(text.slice(0, text.lastIndexOf('\n', DIFF_LENGTH)), 'diff'),
    paragraph(aside('The rest is left out.'), ' ', code(`git show ${commit}`)),
  ];
}

/** Reads the screenshots and each task's diff. The verdict does not rest on them, so one that is gone is only named. */
export async function illustrate(report: Report, log: RunLog): Promise<Illustrations> {
  const claims = [...report.criteria, ...report.gates];
  const pictures = await Promise.all(claims.map((claim) => pictureBlocks(log, claim)));
  const diffs = new Map<string, Block[]>();
  let repo: ReturnType<typeof openRepo> | undefined;
  for (const { definition, candidate } of landedTasks(log.state)) {
    if (!candidate) continue;
    repo ??= openRepo(log.store.home, log.state.project);
    const blocks = await repo
      .then((opened) => diffText(opened, candidate.base, candidate.commit))
      .then(
        (text) => diffBlocks(text, candidate),
        (error) => [paragraph(aside(`The diff could not be read: ${messageOf(error)}`))],
      );
    diffs.set(definition.id, blocks);
  }
  return { picturesOf: (claim) => pictures[claims.indexOf(claim)] ?? [], diffOf: (task) => diffs.get(task) ?? [] };
}
