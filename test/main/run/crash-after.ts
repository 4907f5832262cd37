// Drives a run, and dies by SIGKILL right after the given event is committed: node crash-after.ts HOME RUN SEQ
import { driveRun } from '../../../src/main/run/drive.ts';
import { openStore } from '../../../src/main/store/database.ts';
import { openRunLog } from '../../../src/main/store/run-log.ts';

const [home = '', run = '', seq] = process.argv.slice(2);
const log = openRunLog(openStore(home), run);
const unfollow = log.follow(() => log.state.seq >= Number(seq) && process.kill(process.pid, 'SIGKILL'));
await driveRun(log);
unfollow();
