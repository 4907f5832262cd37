import { type AgentDefinition, modelFlag } from '../definition.ts';

const billedKeys = ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN'];

export const claude = {
  title: 'Claude Code',
  install: 'npm install -g @anthropic-ai/claude-code',
  login: 'claude auth login',
  keys: [...billedKeys, 'CLAUDE_CODE_OAUTH_TOKEN'],
  billedKeys,
  loginFiles: ['.claude', '.claude.json'],
  models: { cheap: 'sonnet', strong: 'opus' },
  highestEffort: 'max',
  takeOver: modelFlag,
  loginIsCertain: true,
} satisfies AgentDefinition;
