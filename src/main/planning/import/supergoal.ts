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

/** A phase that was slipped in later is 2.5 or 2b. */
const NUMBER = String.raw`\d{1,3}(?:\.\d+|[a-zA-Z])?`;
const PHASE_HEADING = new RegExp(String.raw`^(?:Phase\s+|P)(${NUMBER}|[A-Z])\b\s*[—–:.·-]?\s*(.*)`);
const PHASE_LABEL = new RegExp(String.raw`^(?:Phase\s*|P(?=\d))?(?:(${NUMBER})|([A-Z]))$`);
const PHASE_CELL = new RegExp(String.raw`^(?:Phase\s+)?(${NUMBER})\s*[—–:.·-](?!\d)\s*(.+)`);
const PHASE_FILE = new RegExp(String.raw`phase-(${NUMBER})(-[\w-]+)?\.md$`);
const PHASE_RANGE = new RegExp(
  String.raw`\b(${NUMBER}|[A-Z])\b(?:\s*(?:-|–|\.\.|through|to)\s*(${NUMBER}|[A-Z])\b)?`,
  'g',
);

const byPhase = (a: string, b: string) => a.localeCompare(b, 'en', { numeric: true });

/** Phases are numbered in one file and may be lettered in another. */
function phaseId(label: string): string | undefined {
  const [, number, letter] = PHASE_LABEL.exec(plain(label)) ?? [];
  return letter ? String(letter.charCodeAt(0) - 64) : number?.replace(/^0+(?=\d)/, '').toLowerCase();
}

/** Reads `none`, `1,2`, `A-H` and `1..4`. Nothing where the text does not say, as with `all`. */
function dependencies(text: string | undefined, ids: string[]): string[] | undefined {
  const list = plain(text ?? '')
    .replace(/\(.*?\)|\bphases?\b|\bP(?=\d)/gi, '')
    .trim();
  if (/^(none|n\/a|[—–-]$)/i.test(list)) return [];
  const needs = [...list.matchAll(PHASE_RANGE)].flatMap(([, from = '', to = '']) => {
    const [first = '', last] = [phaseId(from), phaseId(to)];
    return last ? ids.filter((id) => byPhase(first, id) <= 0 && byPhase(id, last) <= 0) : first;
  });
  return needs.length ? needs : undefined;
}

/** The first table whose rows are phases, by phase and then by column name. */
function phaseTable(sections: Section[]): Map<string, (column: RegExp) => string | undefined> {
  const [header = [], ...rows] =
    sections.find((section) => section.rows[0]?.some((cell) => /phase/i.test(cell)))?.rows ?? [];
  return new Map(
    rows.flatMap((row) => {
      const [, label = row[0] ?? '', name] = PHASE_CELL.exec(plain(row[0] ?? '')) ?? [];
      const number = phaseId(label);
      const cell = (column: RegExp) =>
        row.find((_, index) => index > 0 && column.test(header[index] ?? '')) ??
        (column.test('phase') ? name : undefined);
      return number === undefined ? [] : [[number, cell] as const];
    }),
  );
}

/** Progress comes from the state file alone: the roadmap's boxes can stay unticked after a finished run. */
function progressOf(state: Section[]): (phase: string) => SourceTask['status'] {
  const table = phaseTable(state);
  const boxes = state.flatMap(({ items }) => items).filter(({ checked }) => checked !== undefined);
  const status = plain(labelled(state, 'Status') ?? '');
  const isComplete = /^\W*COMPLETE/i.test(status) && !/→|->/.test(status);
  const current = phaseId(
    new RegExp(String.raw`^\D{0,6}(${NUMBER})\b`).exec(plain(labelled(state, 'Current phase') ?? ''))?.[1] ?? '',
  );
  return (phase) => {
    const row = table.get(phase);
    const said = row?.(/status|state/i);
    if (/dropped|cancel/i.test(said ?? '') || row?.(/phase/i)?.startsWith('~~')) return 'dropped';
    const box = boxes.find(({ line }) => phaseId(PHASE_HEADING.exec(plain(line))?.[1] ?? '') === phase);
    const isDone =
      said === undefined
        ? (box?.checked ?? (current !== undefined && byPhase(phase, current) < 0))
        : /^\W*(complete|done)|^\W*✅/i.test(said);
    return isComplete || isDone ? 'done' : 'open';
  };
}

export function readSupergoal(path: string, roadmap: Section[]): SourcePlan[] {
  const folder = dirname(path);
  if (basename(path) !== 'ROADMAP.md' || !existsSync(join(folder, 'STATE.md'))) return [];
  const state = outline(readIfThere(join(folder, 'STATE.md')));
  const files = new Map(
    globSync('phases/phase-*.md', { cwd: folder }).flatMap((file) => {
      const number = phaseId(PHASE_FILE.exec(file)?.[1] ?? '');
      return number ? [[number, outline(readIfThere(join(folder, file)))] as const] : [];
    }),
  );
  const headed = new Map(
    roadmap.flatMap((section) => {
      const [, label = '', name] = PHASE_HEADING.exec(plain(section.title)) ?? [];
      const number = phaseId(label);
      return number === undefined ? [] : [[number, { name, own: withSubsections(roadmap, section) }] as const];
    }),
  );
  const [map, progress, statusOf] = [phaseTable(roadmap), phaseTable(state), progressOf(state)];
  const numbers = [...new Set([files, headed, map, progress].flatMap((known) => [...known.keys()]))].sort(byPhase);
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
      id: number,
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
        numbers,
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
