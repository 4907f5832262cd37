import { runner, type Tool } from '../tool.ts';

export const tools: Tool[] = [runner('ctest')];
