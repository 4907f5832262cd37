import type { Observation } from '../../../shared/evidence.ts';
import type { Report } from '../../../shared/report.ts';
import { describeMeasurement, describeObservation, itemsInOrder } from '../../../shared/words/evidence.ts';
import { NOT_RUN, titleOf, unmetFirst } from '../../../shared/words/report.ts';
import {
  aside,
  type Block,
  code,
  codeBlock,
  heading,
  listOf,
  optional,
  paragraph,
  section,
  strong,
  table,
} from './nodes.ts';
import {
  afterBlocks,
  claimTable,
  holdBlocks,
  missingBlocks,
  originBlock,
  remarkBlocks,
  spendBlocks,
  statusWord,
  taskBlocks,
  verdictBlocks,
} from './summary.ts';

type ReportedClaim = Report['criteria'][number];

/** What only some formats can show. */
export interface Illustrations {
  picturesOf(claim: ReportedClaim): Block[];
  diffOf?(task: string): Block[];
}

function observationBlocks(label: string, observation: Observation): Block[] {
  const { passed, measurement, output, ruling, items } = observation;
  return [
    paragraph(
      strong(label),
      ' ',
      statusWord(passed ? 'passed' : 'failed'),
      ' ',
      aside(describeObservation(observation)),
    ),
    ...optional(measurement, (value) => paragraph(describeMeasurement(value))),
    ...optional(output.trim(), codeBlock),
    ...optional(ruling, ({ rationale }) => paragraph(`The judge’s opinion: ${rationale}`)),
    ...listOf(ruling?.files ?? [], (file) => [paragraph(code(file))]),
    ...optional(items, () =>
      table([
        ['Status', 'Item', 'Evidence'],
        ...itemsInOrder(observation).map(({ status, text, evidence }) => [statusWord(status), text, evidence]),
      ]),
    ),
  ];
}

function evidenceBlocks(claim: ReportedClaim): Block[] {
  const { id, status, statement, kind, hidden, reason, before, after } = claim;
  return [
    heading(3, statusWord(status), ` ${id}: ${statement}`),
    ...optional(reason, paragraph),
    ...optional(hidden, () => paragraph(aside('A hidden check: no worker saw it.'))),
    ...optional(after?.command ?? before?.command, (command) => codeBlock(command, 'sh')),
    ...(before ? observationBlocks('Before', before) : []),
    ...(after ? observationBlocks('After', after) : optional(kind !== 'manual', () => paragraph(aside(NOT_RUN)))),
  ];
}

/** The whole audit: the verdict, what is missing, and then the evidence. */
export function auditBlocks(report: Report, { picturesOf, diffOf }: Illustrations): Block[] {
  const { goal, missing, criteria, gates, ruling, after } = report;
  return [
    heading(1, titleOf(report)),
    ...verdictBlocks(report),
    originBlock(report),
    ...missingBlocks(missing),
    ...holdBlocks(report),
    ...claimTable('Criteria', unmetFirst(criteria)),
    ...claimTable('Gates', unmetFirst(gates)),
    ...afterBlocks(after),
    ...remarkBlocks(report),
    ...section(
      'The goal in full',
      optional(titleOf(report) !== goal, () => codeBlock(goal)),
    ),
    ...section('The judge’s opinion of the whole', optional(ruling, paragraph)),
    ...section(
      'Evidence',
      unmetFirst([...criteria, ...gates]).flatMap((claim) => [...evidenceBlocks(claim), ...picturesOf(claim)]),
    ),
    ...taskBlocks(report, diffOf),
    ...spendBlocks(report),
  ];
}
