import { expect, test } from 'vitest';
import { isRunning } from '../../support/shell.ts';
import { createProject, eventually, outputOf, read, signal, startRun } from './support.ts';

// PostgreSQL refuses to run as root, and Debian keeps its server programs off the path.
const PRELUDE = `
  PATH=$PATH:$(pg_config --bindir); data=$TMPDIR/pg
  as() { if [ $(id -u) = 0 ]; then (cd /; runuser -u postgres -- "$@"); else "$@"; fi; }`;
const postgres = {
  id: 'db',
  up: `${PRELUDE}
    mkdir $data; [ $(id -u) != 0 ] || chown postgres $data
    as initdb -N -A trust -U app $data > /dev/null &&
    as pg_ctl -s -w -D $data -l $data/log -o "-p $PORT -h 127.0.0.1 -k $data" start &&
    echo "DATABASE_URL=postgres://app@127.0.0.1:$PORT/postgres" && echo "SERVER=$(head -1 $data/postmaster.pid)"`,
  down: `${PRELUDE}\n as pg_ctl -s -w -D $data -m fast stop && echo $SERVER >> ~/stopped`,
};
const query = (sql: string) => `psql -qAt "$DATABASE_URL" -c '${sql}'`;
const stopped = () =>
  read(process.env.HOME ?? '', 'stopped')
    .trim()
    .split('\n')
    .sort();

test('each checkout has its own PostgreSQL, which setup fills, the sandbox reaches and dispose stops', async () => {
  const options = { services: [postgres], setup: query('create table notes (n int)'), sandboxed: true };
  const { workspace, baseline } = await startRun(createProject(), options);
  const lease = () => workspace.lease('checker', baseline, { signal });
  const [first, second] = await Promise.all([lease(), lease()]);
  const servers = [first.env.SERVER ?? '', second.env.SERVER ?? ''];
  const count = query('select count(*) from notes');

  expect(first.setupFailure).toBeUndefined();
  expect(await outputOf(first, `${query('insert into notes values (1)')}; ${count}`)).toBe('1');
  expect(await outputOf(second, count)).toBe('0');
  await first[Symbol.asyncDispose]();
  const third = await lease();
  servers.push(third.env.SERVER ?? '');
  expect([third.root, await outputOf(third, count)]).toEqual([first.root, '0']);

  await workspace[Symbol.asyncDispose]();
  expect(stopped()).toEqual(servers.sort());
  await eventually(() => expect(servers.filter(isRunning)).toEqual([]));
});

test('the next owner takes down what an owner left up', async () => {
  const { workspace, baseline, open } = await startRun(createProject(), { services: [postgres] });
  const { SERVER = '' } = (await workspace.lease('worker', baseline, { signal })).env;
  expect(isRunning(SERVER)).toBe(true);

  await open();

  expect(stopped()).toEqual([SERVER]);
  await eventually(() => expect(isRunning(SERVER)).toBe(false));
});
