import { type AgentDefinition, modelFlag } from '../definition.ts';

export const codex = {
  title: 'Codex',
  install: 'npm install -g @openai/codex',
  login: 'codex login',
  keys: ['CODEX_API_KEY', 'OPENAI_API_KEY', 'CODEX_ACCESS_TOKEN'],
  billedKeys: ['CODEX_API_KEY'],
  loginFiles: ['.codex/auth.json'],
  // Its adapter asks the account for them.
  models: {},
  highestEffort: 'xhigh',
  takeOver: modelFlag,
  readsByCommands: true,
} satisfies AgentDefinition;
