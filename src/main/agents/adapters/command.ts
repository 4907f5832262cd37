import { existsSync, statSync, writeFileSync } from 'node:fs';
import { SIZE_LIMITS } from '../../../shared/size-limits.ts';
import { readText } from '../../store/read-text.ts';
import { ANSWER_TOO_LARGE } from '../answer.ts';
import { lenientSchema } from '../answer-schema.ts';
import type { Adapter, Conclusion } from './types.ts';

/** A program of the user's, spoken to through the GOALPOST_* variables. */
export const commandAdapter: Adapter = {
  structured: false,

  async launch({ role, task, attempt, notes, casting, prompt, instructions }, files, env) {
    writeFileSync(files.schema, lenientSchema(role));
    return {
      args: [],
      prompt: instructions ? `${prompt}\n${instructions}\n` : prompt,
      env: {
        ...env,
        GOALPOST_ROLE: role,
        GOALPOST_TASK: task ?? '',
        GOALPOST_ATTEMPT: String(attempt ?? ''),
        GOALPOST_PROMPT: files.prompt,
        GOALPOST_SCHEMA: files.schema,
        GOALPOST_RESULT: files.result,
        GOALPOST_NOTES: notes,
        GOALPOST_MODEL: casting.model ?? '',
        GOALPOST_EFFORT: casting.effort ?? '',
      },
    };
  },

  createReader: ({ result }) => ({
    take: (lines) => [{ kind: 'text', text: lines.join('\n') }],
    conclude({ code, stderr }): Conclusion {
      const unanswered = (problem: string) => ({ end: 'unanswered', problem }) as const;
      if (code !== 0) return unanswered(`The agent exited with status ${code}.\n${stderr}`.trim());
      if (!existsSync(result) || !statSync(result).isFile()) {
        return unanswered('The agent wrote no answer to $GOALPOST_RESULT.');
      }
      if (statSync(result).size > SIZE_LIMITS.answerBytes) return unanswered(ANSWER_TOO_LARGE);
      return { end: 'answered', json: readText(result) };
    },
  }),
};
