import { globSync } from 'node:fs';
import { join } from 'node:path';
import { readSmallFile } from '../../languages/common/folder.ts';

const NEEDED =
  /(^|\/)(\.env(\.(local|test|testing|development|dev)(\.local)?)?|\.dev\.vars|local\.properties|local_settings\.py|config\/database\.yml)$/;

/** Settings that a project does not run without. Production settings are never proposed. */
export const carryCandidates = (ignored: string[]): string[] => ignored.filter((path) => NEEDED.test(path));

const DATABASES: Record<string, string> = {
  postgres: 'PostgreSQL',
  mysql: 'MySQL',
  mariadb: 'MariaDB',
  mongodb: 'MongoDB',
  redis: 'Redis',
  sqlserver: 'SQL Server',
  mssql: 'SQL Server',
};
const ADDRESS = new RegExp(
  `\\b(${Object.keys(DATABASES).join('|')})[\\w+]*://|^\\s*adapter:\\s*(postgres|mysql)`,
  'im',
);
const HOST_SETTING = /^\s*(export\s+)?(\w*(DB|DATABASE|POSTGRES|MYSQL|MONGO|REDIS)_?HOST|PGHOST)\s*[=:]\s*\S/im;

/** Names the file and the kind of database, and nothing of what the file holds. */
export function databaseNotices(folder: string, carry: string[]): string[] {
  return globSync(carry, { cwd: folder })
    .sort()
    .flatMap((path) => {
      const text = readSmallFile(join(folder, path)).replace(/^\s*#.*/gm, '');
      const address = ADDRESS.exec(text);
      if (!address && !HOST_SETTING.test(text)) return [];
      const kind = DATABASES[(address?.[1] ?? address?.[2] ?? '').toLowerCase()];
      return `${path} points at a ${kind ? `${kind} ` : ''}database. Agents and checks that get this file would reach it and could change its data; a service gives each checkout a database of its own.`;
    });
}
