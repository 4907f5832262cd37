export { NODE_LOADS, NODE_VALUED } from '../../languages/javascript/tools.ts';
export { TOOLS } from '../../languages/registry.ts';
export type { Tool } from '../../languages/tool.ts';

/** These report through a hook, whatever becomes of their output. */
export const HOOKED_RUNNER = /^(node:test|jest|vitest|mocha|pytest|unittest)$/;
