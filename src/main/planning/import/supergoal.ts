import { existsSync, globSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { mentionedPaths } from '../mentioned-paths.ts';
import { readIfThere } from './files.ts';
import {
  bodyOf,
  entriesOf,
  firstHeading,
  labelled,
  outline,
  plain,
  type Section,
  textOf,
  withSubsections,
} from './outline.ts';
import { chained, listed, paragraphs, type SourcePlan, type SourceTask } from './tasks.ts';

const PHASE_HEADING = /^(?:Phase\s+|P)(\d+|[A-Z])\b\s*[—–:.·-]?\s*(.*)/;

/** Phases are numbered in one file and may be lettered in another. */
function phaseNumber(label: string): number | undefined {
  const [, digits, letter] = /^(?:Phase\s*|P(?=\d))?(?:(\d+)|([A-Z]))$/.exec(plain(label)) ?? [];
  return digits ? Number(digits) : letter ? letter.charCodeAt(0) - 64 : undefined;
}

/** Reads `none`, `1,2`, `A-H` and `1..4`. Nothing where the text does not say, as with `all`. */
function dependencies(text: string | undefined): string[] | undefined {
  const list = plain(text ?? '')
    .replace(/\(.*?\)|\bphases?\b|\bP(?=\d)/gi, '')
    .trim();
  if (/^(none|n\/a|[—–-]$)/i.test(list)) return [];
  const numbers = [...list.matchAll(/\b(\d{1,3}|[A-Z])\b(?:\s*(?:-|–|\.\.|through|to)\s*(\d{1,3}|[A-Z])\b)?/g)].flatMap(
    ([, from = '', to = from]) => {
      const [first = 0, last = 0] = [phaseNumber(from), phaseNumber(to)];
      return Array.from({ length: last - first + 1 }, (_, offset) => String(first + offset));
    },
  );
  return numbers.length ? numbers : undefined;
}

/** The first table whose rows are phases, by phase number and then by column name. */
function phaseTable(sections: Section[]): Map<number, (column: RegExp) => string | undefined> {
  const [header = [], ...rows] =
    sections.find((section) => section.rows[0]?.some((cell) => /phase/i.test(cell)))?.rows ?? [];
  return new Map(
    rows.flatMap((row) => {
      const [, label = row[0] ?? '', name] = /^(?:Phase\s+)?(\d+)\s*[—–:.·-]\s*(.+)/.exec(plain(row[0] ?? '')) ?? [];
      const number = phaseNumber(label);
      const cell = (column: RegExp) =>
        row.find((_, index) => index > 0 && column.test(header[index] ?? '')) ??
        (column.test('phase') ? name : undefined);
      return number === undefined ? [] : [[number, cell] as const];
    }),
  );
}

/** Progress comes from the state file alone: the roadmap's boxes can stay unticked after a finished run. */
function progressOf(state: Section[]): (phase: number) => SourceTask['status'] {
  const table = phaseTable(state);
  const boxes = state.flatMap(({ items }) => items).filter(({ checked }) => checked !== undefined);
  const status = plain(labelled(state, 'Status') ?? '');
  const isComplete = /^\W*COMPLETE/i.test(status) && !/→|->/.test(status);
  const current = Number.parseInt(plain(labelled(state, 'Current phase') ?? '').replace(/^\D{0,6}/, ''), 10);
  return (phase) => {
    const row = table.get(phase);
    const said = row?.(/status|state/i);
    if (/dropped|cancel/i.test(said ?? '') || row?.(/phase/i)?.startsWith('~~')) return 'dropped';
    const box = boxes.find(({ line }) => phaseNumber(PHASE_HEADING.exec(plain(line))?.[1] ?? '') === phase);
    const isDone = said === undefined ? (box?.checked ?? phase < current) : /^\W*(complete|done)|^\W*✅/i.test(said);
    return isComplete || isDone ? 'done' : 'open';
  };
}

export function readSupergoal(path: string, roadmap: Section[]): SourcePlan[] {
  const folder = dirname(path);
  if (basename(path) !== 'ROADMAP.md' || !existsSync(join(folder, 'STATE.md'))) return [];
  const state = outline(readIfThere(join(folder, 'STATE.md')));
  const files = new Map(
    globSync('phases/phase-*.md', { cwd: folder }).flatMap((file) => {
      const number = /phase-(\d+)(-[\w-]+)?\.md$/.exec(file)?.[1];
      return number ? [[Number(number), outline(readIfThere(join(folder, file)))] as const] : [];
    }),
  );
  const headed = new Map(
    roadmap.flatMap((section) => {
      const [, label = '', name] = PHASE_HEADING.exec(plain(section.title)) ?? [];
      const number = phaseNumber(label);
      return number === undefined ? [] : [[number, { name, own: withSubsections(roadmap, section) }] as const];
    }),
  );
  const [map, progress, statusOf] = [phaseTable(roadmap), phaseTable(state), progressOf(state)];
  const numbers = [...new Set([files, headed, map, progress].flatMap((known) => [...known.keys()]))].sort(
    (a, b) => a - b,
  );
  const assumptions = listed('Assumptions', entriesOf(labelled(roadmap, 'Assumptions')));

  const tasks = numbers.map((number): SourceTask => {
    const [file = [], heading, row] = [files.get(number), headed.get(number), map.get(number)];
    const own = heading?.own ?? [];
    const either = (label: string) => labelled(file, label) ?? labelled(own, label);
    const named = /^Phase:.*?[—–-]\s+(.+)/m.exec(file[0]?.text ?? '')?.[1];
    const deliverables = labelled(own, 'Deliverables?') ?? row?.(/deliver/i) ?? '';
    // The phase file's header may give only a count of the criteria.
    const statements = entriesOf(
      [file, own]
        .map((part) => labelled(part, '(?:Acceptance|Success) criteria'))
        .find((text) => text && !/^\d+$/.test(text)),
    );
    const work = ['Task', 'Why', 'Work', 'Notes'].map((label) => labelled(file, label));
    return {
      id: String(number),
      title: plain(
        heading?.name || named || row?.(/phase|name/i) || progress.get(number)?.(/phase|name/i) || `Phase ${number}`,
      ),
      brief: paragraphs(
        ...(work[2]
          ? [...work, deliverables && `Deliverables: ${deliverables}`, listed('Acceptance criteria', statements)]
          : [textOf(file), bodyOf(own) || deliverables]),
        assumptions,
      ),
      status: statusOf(number),
      needs: dependencies(
        labelled(file, 'Depends on(?: phases?)?') ?? row?.(/depend/i) ?? labelled(own, 'Depend(?:s on|encies)'),
      ),
      files: mentionedPaths(`${deliverables}\n${work[2] ?? ''}`).filter((file) => !file.startsWith('.supergoal')),
      statements: [...statements, ...entriesOf(either('Evidence required')).map((evidence) => `Evidence: ${evidence}`)],
      commands: entriesOf(either('Mandatory commands')),
    };
  });
  if (!tasks.length) return [];
  const overview = roadmap.filter((section) => ![...headed.values()].some(({ own }) => own.includes(section)));
  const goal = labelled(overview, 'Task') ?? firstHeading(roadmap).replace(/^Roadmap:\s*/i, '');
  return [{ format: 'Supergoal', path, goal, tasks: chained(tasks), context: textOf(overview) }];
}
