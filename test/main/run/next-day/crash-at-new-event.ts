// Drives a run, and dies by SIGKILL after the first event whose type is not listed: node crash-at-new-event.ts HOME RUN TYPE...
import { driveRun } from '../../../../src/main/run/drive.ts';
import { openStore } from '../../../../src/main/store/database.ts';
import { openRunLog } from '../../../../src/main/store/run-log.ts';

const [home = '', run = '', ...seen] = process.argv.slice(2);
const log = openRunLog(openStore(home), run);
const unfollow = log.follow(
  (events) => events.some(({ type }) => !seen.includes(type)) && process.kill(process.pid, 'SIGKILL'),
);
await driveRun(log);
unfollow();
