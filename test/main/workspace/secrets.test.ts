import { expect, test } from 'vitest';
import { writeFiles } from '../../support/folder.ts';
import { createProject, FILES, outputOf, signal, startRun } from './support.ts';

const SECRETS = [
  'sk-test-51Hx9',
  'hunter2!x',
  'pa55w0rd-db',
  'c2VjcmV0LWtleS1tYXRlcmlhbDEyMw',
  'two words 7',
  'f3a9c1d2e4b5a6978899',
];
const HARMLESS = [
  'true',
  '3000',
  'development',
  'postgres',
  'changeme',
  'http://localhost:3000/auth',
  'dev-only-key-1',
  './keys/dev.pem',
  'eu-west-1',
  '15minutes',
  'created_at',
];

test('values of carried files count as secrets only where they look like one', async () => {
  const folder = createProject({ ...FILES, '.env.example': 'SESSION_SECRET=dev-only-key-1\n' });
  writeFiles(folder, {
    '.env': `\uFEFF${[
      'STRIPE_KEY=sk-test-51Hx9 # test mode',
      'export ADMIN_PASSWORD="hunter2!x"',
      'DATABASE_URL=postgres://postgres:pa55w0rd-db@localhost:5432/app',
      "SIGNING_SECRET='two words 7'",
      'MAPS=f3a9c1d2e4b5a6978899',
      'DEBUG=true\r\nPORT=3000\r\nNODE_ENV=development\r\nDB_PASSWORD=postgres\r\nAPI_KEY=changeme\r\nREGION=eu-west-1',
      'AUTH_URL=http://localhost:3000/auth\r\nSESSION_SECRET=dev-only-key-1\r\nKEY_PATH=./keys/dev.pem\r\nTOKEN_TTL=15minutes\r\nSORT_KEY=created_at',
    ].join('\r\n')}`,
    'build/account.json': JSON.stringify({
      type: 'service_account',
      private_key: `-----BEGIN KEY-----\n${SECRETS[3]}\n`,
    }),
  });
  const { workspace, baseline } = await startRun(folder, { carry: ['.env', 'build/*.json'] });

  expect(SECRETS.map((value) => workspace.findSecret(`x = "${value}";`))).toEqual(
    SECRETS.map((_, index) => (index === 3 ? 'build/account.json' : '.env')),
  );
  expect(workspace.findSecret(HARMLESS.join(' '))).toBeUndefined();
  expect(workspace.redact('use hunter2!x on 3000')).toBe('use [secret] on 3000');
  await using checker = await workspace.lease('checker', baseline, { signal });
  const output = await outputOf(checker, 'cat .env build/*');
  expect(SECRETS.filter((value) => output.includes(value))).toEqual([]);
  expect(output).toContain('NODE_ENV=development');
});
