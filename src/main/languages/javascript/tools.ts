import { linter, runner, type Tool } from '../tool.ts';

export const NODE_LOADS =
  '-r --require --import --loader --experimental-loader --env-file --test-global-setup --test-reporter';
export const NODE_VALUED =
  '-C --conditions --test-reporter-destination --test-concurrency --test-timeout --test-skip-pattern --test-coverage-include --test-coverage-exclude';

export const tools: Tool[] = [
  runner('node:test', {
    namesTests: 'by-hook',
    command: /^(node|tsx)(?=( (-r|--require|--import|--loader|--test-[\w-]+) [^-]\S*| -\S+)* --test( |$))/,
    selects: '--test-name-pattern',
    loads: NODE_LOADS,
    valued: NODE_VALUED,
    operands: 'everything',
    files: 'node.config.json',
  }),
  runner('vitest', {
    namesTests: 'by-hook',
    command: /^vitest( run)?( |$)/,
    selects: '-t --testNamePattern',
    loads: '-c --config',
    valued: '--reporter --project --root -r --dir --exclude --environment --pool --outputFile --shard --maxWorkers',
    files: 'vitest.{config,workspace,setup}.* vitest.*.config.* vite.config.*',
  }),
  runner('jest', {
    namesTests: 'by-hook',
    command: /^(jest|(react-scripts|craco) test)( |$)/,
    selects: '-t --testNamePattern',
    loads: '-c --config --setupFiles --setupFilesAfterEnv --globalSetup',
    valued:
      '--reporters --rootDir --env -w --maxWorkers --outputFile --testPathIgnorePatterns --collectCoverageFrom --findRelatedTests --selectProjects',
    files: 'jest.{config,setup}.* jest.*.config.* jest-preset.*',
    sections: 'jest',
  }),
  runner('mocha', {
    namesTests: 'by-hook',
    command: /^(_|ts-)?mocha( |$)/,
    selects: '-g --grep -f --fgrep',
    loads: '-r --require --config --file --import --loader',
    valued:
      '-R --reporter -O --reporter-option -t --timeout -u --ui -s --slow --ignore --exclude --extension -j --jobs -p',
    operands: 'everything',
    files: '.mocharc* mocha.opts',
    sections: 'mocha',
  }),
  runner('tape', {
    namesTests: 'in-output',
    loads: '-r --require',
    valued: '-i --ignore --ignore-pattern',
    operands: 'everything',
  }),
  runner('tap', { selects: '-g --grep', valued: '-R --reporter', files: '.taprc', sections: 'tap' }),
  runner('ava', { selects: '-m --match', loads: '--config', files: 'ava.config.*', sections: 'ava' }),
  runner('jasmine', { selects: '--filter', loads: '--config --require', files: 'jasmine.{json,js,mjs}' }),
  runner('playwright test', {
    selects: '-g --grep',
    loads: '-c --config',
    valued: '--project --reporter',
    files: 'playwright.config.*',
  }),
  runner('cypress run', { files: 'cypress.config.*' }),
  runner('bun test', { selects: '-t', loads: '--preload', files: 'bunfig.toml' }),
  runner('deno test', { selects: '--filter', loads: '-c --config' }),
  linter('eslint', 'eslint.config.* .eslintrc* .eslintignore eslint-suppressions.json', {
    needsConfig: true,
    sections: 'eslintConfig eslintIgnore',
  }),
  linter('biome', 'biome.json{,c}', { obeysGitignore: true }),
  linter('oxlint', '.oxlintrc.json .eslintignore', { obeysGitignore: true }),
  linter('prettier', '.prettierrc* prettier.config.* .prettierignore .editorconfig', { obeysGitignore: true }),
  linter('stylelint', '.stylelintrc* stylelint.config.* .stylelintignore', { needsConfig: true }),
  linter('standard', '', { obeysGitignore: true }),
  linter('xo', 'xo.config.* .xo-config*', { obeysGitignore: true }),
  linter('knip', '{,.}knip.*'),
  linter('tsc', '{ts,js}config*.json', {
    builds: (args) => !args.includes('--noEmit'),
    command: /^(tsc|tsgo|vue-tsc)( |$)/,
    loads: '',
  }),
  linter('c8', '.c8rc* .nycrc*', { sections: 'c8 nyc' }),
  linter('nyc', '.nycrc* nyc.config.*'),
  linter('depcruise', '.dependency-cruiser*'),
];
