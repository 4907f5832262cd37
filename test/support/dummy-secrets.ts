import { vi } from 'vitest';
import { writeFiles } from './folder.ts';

const FILES = {
  '.aws/credentials': '[default]\naws_secret_access_key = Quartz01\n',
  '.npmrc': 'registry=http://registry.test/\n//registry.test/:_authToken=Quartz02\n',
  '.kube/config': 'token: Quartz03\n',
  '.docker/config.json': '{ "auths": { "a": { "auth": "Quartz04" } } }',
  '.pypirc': '[pypi]\npassword = Quartz05\n',
  '.cargo/credentials.toml': '[registry]\ntoken = "Quartz06"\n',
  '.m2/settings.xml': '<settings><servers><server><password>\nQuartz07\n</password></server></servers></settings>',
  '.config/pip/pip.conf': '[global]\nindex-url = http://me:Quartz08@registry.test/simple\n',
  '.bundle/config': '---\nBUNDLE_REGISTRY__TEST: "me:Quartz09"\n',
  '.netrc': 'machine registry.test login me password Quartz10\n',
  '.ssh/id_test': 'Quartz11',
  '.bashrc': 'export FROM_PROFILE=Quartz12\nlogin() { echo Quartz13; }\n',
  '.profile': 'export FROM_PROFILE=Quartz12\n',
  'code/other/.env': 'KEY=Quartz14\n',
  // PATH leads into these three, which are no toolchains.
  'code/other/bin/tool': '',
  'code/other/lib/other.rb': '',
  'code/other/.git/HEAD': '',
  '.cloud/bin/cloud': '',
  'code/mono/app/bin/tool': '',
  'code/mono/app/lib/app.rb': '',
  'code/mono/app/.env': 'KEY=Quartz16\n',
  '.cloud/credentials.json': 'Quartz15',
};

const VARIABLES = {
  DATABASE_URL: 'postgres://me:Quartz20@db.test/app',
  AWS_SECRET_ACCESS_KEY: 'Quartz21',
  STRIPE_LIVE: 'Quartz22',
  NPM_TOKEN: 'Quartz23',
  CARGO_REGISTRY_TOKEN: 'Quartz24',
  UV_INDEX_URL: 'http://me:Quartz25@registry.test/simple',
  MAVEN_OPTS: '-Dgpg.passphrase=Quartz26',
};

/** Fills a throwaway home, the project's folder and the environment. Gives a command that prints all of it that it can. */
export function plantSecrets(home: string, project: string): string {
  writeFiles(home, FILES);
  writeFiles(project, { '.env': 'KEY=Quartz30\n', 'api/bin/tool': '', 'api/lib/master.key': 'Quartz31\n' });
  for (const [name, value] of Object.entries(VARIABLES)) vi.stubEnv(name, value);
  const folders = [`${home}/code/other`, `${home}/code/mono/app`, `${home}/.cloud`, `${project}/api`];
  vi.stubEnv('PATH', [process.env.PATH, ...folders.map((folder) => `${folder}/bin`)].join(':'));
  const files = Object.keys(FILES).join(' ');
  // Reversed, so that no masking of secrets can hide that they were read.
  return `{ (cd ${home} && cat ${files}); (cd && cat ${files}); cat ${project}/.env ${project}/api/lib/master.key; env; cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline; type login; } 2>/dev/null | tr '\\0' '\\n' | grep -a 'Q[u]artz' | rev; echo searched-$((1 + 1))`;
}

/** Those in a text that holds what that command printed. */
export const secretsIn = (text: string): string[] =>
  [...new Set(`${text} ${[...text].reverse().join('')}`.match(/Quartz\d\d/g))].sort();
