interface Provider {
  keys: string[];
  hosts: string[];
}

/** The common ones of OpenCode's providers. Another needs a `baseURL` in its config, or `agents.opencode.access`. */
export const PROVIDERS: Record<string, Provider> = {
  opencode: { keys: ['OPENCODE_API_KEY'], hosts: ['opencode.ai'] },
  anthropic: { keys: ['ANTHROPIC_API_KEY'], hosts: ['api.anthropic.com'] },
  openai: { keys: ['OPENAI_API_KEY'], hosts: ['api.openai.com', 'auth.openai.com', 'chatgpt.com'] },
  google: { keys: ['GOOGLE_GENERATIVE_AI_API_KEY', 'GEMINI_API_KEY'], hosts: ['generativelanguage.googleapis.com'] },
  'github-copilot': { keys: [], hosts: ['*.githubcopilot.com'] },
  openrouter: { keys: ['OPENROUTER_API_KEY'], hosts: ['openrouter.ai'] },
  deepseek: { keys: ['DEEPSEEK_API_KEY'], hosts: ['api.deepseek.com'] },
  groq: { keys: ['GROQ_API_KEY'], hosts: ['api.groq.com'] },
  mistral: { keys: ['MISTRAL_API_KEY'], hosts: ['api.mistral.ai'] },
  xai: { keys: ['XAI_API_KEY'], hosts: ['api.x.ai'] },
};
