/** What starts as a process of its own. The build has a file of each name. */
export const PROGRAMS = {
  cli: 'src/main/cli/main.ts',
  'acp-driver': 'src/main/agents/adapters/acp/driver/main.ts',
  'browser-driver': 'src/check-kinds/browser/driver/main.ts',
  desktop: 'src/main/desktop/main.ts',
  'desktop-engine': 'src/main/desktop/engine/main.ts',
};
