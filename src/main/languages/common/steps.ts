import type { FoundCommand } from '../../../shared/planning/recon.ts';

type Purpose = FoundCommand['purpose'];

const words = (list: string) => list.split(/,\s*/);

/**
 * The programs that Goalpost recognises in a project's scripts, as patterns for the start of a command. The first match
 * counts.
 */
const TOOLS: [Purpose, string[]][] = [
  [
    'lint',
    words(
      `eslint, xo, standard, oxlint, biome, prettier, stylelint, tsd, tslint, jshint, knip, publint, attw, svelte-check, vue-tsc, dprint,
       markdownlint(-cli2)?, next lint, ng lint, deno (lint|fmt|check), tsc(?=.*--noEmit), ruff check, ruff format, flake8, pylint, black, isort,
       mypy, pyright, ty check, go vet, gofmt, golangci-lint, staticcheck, cargo clippy, cargo fmt, rubocop, standardrb, shellcheck,
       oxfmt, mix credo, mix format, dotnet format, phpstan, psalm, phpcs, pint, php-cs-fixer (check|fix)`,
    ),
  ],
  [
    'test',
    words(
      `jest, vitest, mocha, ava, tap, tape, uvu, jasmine, borp, karma, c8, nyc, playwright test, cypress run, (node|tsx)(?=.* --test),
       (react-scripts|ng|bun|deno|go|cargo|mix|dotnet|swift) test, cargo nextest, pytest, unittest, rspec, rake (test|spec), rails test, phpunit, pest,
       ctest, bats`,
    ),
  ],
  ['build', words('tsc, tsup, rollup, webpack, (vite|next|ng|go|cargo) build')],
];

const ASSIGNMENTS = /^(?:\w+=(?:"[^"]*"|'[^']*'|\S*)\s+)*/;
const LAUNCHER =
  /^(?:(?:npx|bunx|uvx|(?:npm|pnpm|bundle) exec|(?:uv|poetry|pdm|pipenv) run|yarn(?: run)?|pnpm)(?: --?[\w-]+| --)*|cross-env(?: \w+=\S+)*|python3? -m|@?php)\s+/;

export const splitAssignments = (step: string): [assignments: string, command: string] => {
  const assignments = ASSIGNMENTS.exec(step)?.[0] ?? '';
  return [assignments, step.slice(assignments.length)];
};

/** The step from its program's name on, without what merely launches that. */
export function bareCommand(step: string): string {
  const bare = splitAssignments(step)[1]
    .replace(/^\S*\/bin\/|^\S*node_modules\/\.bin\//, '')
    .replace(LAUNCHER, '')
    .replace(/^cargo \+\S+/, 'cargo');
  return bare === step ? bare : bareCommand(bare);
}

export function toolOf(step: string): { tool: string; purpose: Purpose } | undefined {
  const bare = bareCommand(step);
  for (const [purpose, patterns] of TOOLS) {
    const tool = new RegExp(`^(${patterns.join('|')})(?=\\s|$)`).exec(bare)?.[1];
    if (tool) return { tool, purpose };
  }
  return undefined;
}

/** The steps of `a && b`. Anything with other control flow, or a step that changes the shell, stays whole. */
export function splitSteps(script: string): string[] {
  const masked = script.replace(/"(?:\\.|[^"\\])*"|'[^']*'/g, (quoted) => '_'.repeat(quoted.length));
  if (/\|\||[;(`\n]|(^|&&)\s*(cd|export|source|set|\.)\s/.test(masked)) return [script.trim()];
  const cuts = [-2, ...[...masked.matchAll(/&&/g)].map(({ index }) => index)];
  return cuts.map((cut, index) => script.slice(cut + 2, cuts[index + 1]).trim()).filter(Boolean);
}

const FLAGS_THAT_WAIT_OR_REWRITE =
  /\s--(watch(All|-all)?(=true)?|ui|fix(-type[= ]\S+)?|exit-non-zero-on-\w+|unsafe(-fixes)?|write|apply(-unsafe)?|auto-?correct(-all)?|update-?[sS]napshots?|update|allow-dirty|allow-staged)(?=\s|$)/g;
const SHORT_FLAGS: [tool: RegExp, flag: RegExp][] = [
  [/^(tsc|mocha|ava|vitest|prettier|rollup|webpack)$/, /\s-w(?=\s|$)/],
  [/^(jest|vitest|ava)$/, /\s-u(?=\s|$)/],
  [/^(rubocop|standardrb)$/, /\s-[aAx](?=\s|$)/],
];
const NEVER =
  /\b(nodemon|watchexec|ptw|onchange|chokidar|lint-staged|pre-commit run|cargo (watch|fix)|cypress open|go fmt|go mod tidy|(gofmt|gofumpt|goimports|shfmt)( -\w+)* -w|sed -i|dprint fmt|no test specified|(npm|yarn|pnpm|cargo) publish|git (push|commit|add)|coveralls|codecov)\b/;
/** Each formatter, with the flag that makes it only check. */
const FORMATTERS: [tool: RegExp, flag: string][] = [
  [/^(prettier|oxfmt|black|isort|ruff format|cargo fmt|deno fmt)$/, '--check'],
  [/^mix format$/, '--check-formatted'],
  [/^dotnet format$/, '--verify-no-changes'],
  [/^php-cs-fixer fix$/, '--dry-run'],
  [/^pint$/, '--test'],
];

/**
 * The step without watching or fixing, so that it ends by itself and changes no source file. Nothing if it has no such
 * form.
 */
export function asReadOnlyStep(step: string): string | undefined {
  if (NEVER.test(step)) return undefined;
  const tool = toolOf(step)?.tool ?? '';
  let tamed = step.replace(FLAGS_THAT_WAIT_OR_REWRITE, '').replace(/\bvitest (watch|dev)\b/, 'vitest run');
  // Only a known program is known to still make sense without the flag.
  if (tamed !== step && (!tool || /[;&|]/.test(step))) return undefined;
  for (const [tools, flag] of SHORT_FLAGS) if (tools.test(tool)) tamed = tamed.replace(flag, '');
  const checking = FORMATTERS.find(([tools]) => tools.test(tool))?.[1];
  if (checking && !new RegExp(`\\s(${checking}|--check-only|--list-different|-[cl])(\\s|$)`).test(tamed)) {
    return tamed.replace(new RegExp(`(?<=^|[\\s/])${tool}(?=\\s|$)`), `$& ${checking}`);
  }
  if (tool === 'ng test' && !/--(no-watch|watch=false)/.test(tamed)) return `${tamed} --watch=false`;
  if (tool === 'karma' && !tamed.includes('--single-run')) return `${tamed} --single-run`;
  return tamed;
}
