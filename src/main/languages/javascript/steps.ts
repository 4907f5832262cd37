import { bareCommand, splitAssignments } from '../common/steps.ts';
import type { StepRules } from '../language.ts';
import { scriptsOf } from './recon.ts';
import { commandsOfCall, outsideScript } from './recon-scripts.ts';

const TOOLS =
  /^(eslint|xo|standard|oxlint|oxfmt|biome|prettier|stylelint|ts[cdx]|tslint|tsup|jshint|knip|publint|attw|svelte-check|vue-tsc|dprint|markdownlint|next|ng|jest|vitest|vite|mocha|ava|tape?|uvu|jasmine|borp|karma|c8|nyc|playwright|cypress|react-scripts|rollup|webpack)\b/;

export const steps: StepRules = {
  commandsOf: ({ folder, evidence }, step) => commandsOfCall(folder, scriptsOf(folder), step, evidence),
  installed: {
    tools: TOOLS,
    launch: (folder, step) =>
      folder.has('package.json')
        ? outsideScript(scriptsOf(folder).manager, splitAssignments(step)[0] + bareCommand(step))
        : step,
  },
};
