import type { Language } from '../language.ts';
import { escapes } from './escapes.ts';
import { functions } from './functions.ts';
import { findImports } from './imports.ts';
import { lastResort } from './recon.ts';
import { results } from './results.ts';
import { expandShellScript } from './scripts.ts';
import { tests } from './tests.ts';
import { tools } from './tools.ts';
import { tripwires } from './tripwires.ts';

export const shell: Language = {
  endings: { Shell: 'sh' },
  paths: {
    code: /\.(sh|bash|bats)$/,
    tests: /[^/]\.(test|spec|e2e)\.sh$|\.bats$/,
    marks: /^\s*@test\s/m,
  },
  syntaxes: [
    {
      grammar: 'bash',
      load: () => import('@ast-grep/lang-bash'),
      files: /\.(sh|bash|bats)$/,
      shebang: /\b((ba|da|k)?sh|bats)\b/,
      functions,
      tests,
      findImports,
    },
  ],
  tools,
  tripwires,
  interpreters: 'sh bash',
  inertPrograms: `echo printf true false : exit return set unset trap shift read wait kill sleep local for case function command which type
    test [ [[ grep egrep rg diff cmp cat tee head tail wc sort uniq cut tr sed awk jq find ls du stat date pwd dirname basename seq expr bc
    rm cp mv mkdir mktemp touch chmod ln tar gzip git curl`,
  wrappers: {
    env: '-u',
    exec: '',
    time: '-f -o',
    nice: '-n',
    nohup: '',
    timeout: '-s -k',
    xargs: '-n -P -I -L',
    'xvfb-run': '-s',
  },
  expanders: [expandShellScript],
  lastResort,
  results,
  escapes,
};
