import { diagnose } from '../api/doctor.ts';
import { goalpostHome } from '../store/paths.ts';
import { sayMarked } from './output.ts';

const COLOURS = { ok: 'green', warning: 'yellow', problem: 'red' } as const;
const STATE_WIDTH = 9;
const TITLE_WIDTH = 13;

/** Prints what Goalpost needs, each lack with its fix. Gives the exit status: 1 where a run could not start. */
export async function doctor(): Promise<number> {
  const findings = await diagnose(goalpostHome());
  for (const { state, title, detail, fix } of findings) {
    const text = [detail, fix]
      .filter(Boolean)
      .join('\n')
      .replaceAll('\n', `\n${' '.repeat(STATE_WIDTH + TITLE_WIDTH)}`);
    sayMarked(COLOURS[state], state.padEnd(STATE_WIDTH), `${title.padEnd(TITLE_WIDTH)}${text}`);
  }
  return findings.some(({ state }) => state === 'problem') ? 1 : 0;
}
