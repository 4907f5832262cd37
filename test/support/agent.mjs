// A scripted `command` agent. See `Script` in script.ts. With no script for a role, it approves whatever it is shown.
import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const USUAL_ANSWERS = {
  scout: { summary: 'A small project.' },
  examiner: { criteria: [] },
  worker: { status: 'done', summary: 'Built it.' },
  reviewer: { findings: [] },
  judge: { decision: 'approve', rationale: 'Scripted approval.' },
};

const scriptFile = process.argv[2];
const {
  GOALPOST_ROLE: role,
  GOALPOST_TASK: task = '',
  GOALPOST_ATTEMPT,
  GOALPOST_PROMPT,
  GOALPOST_RESULT,
} = process.env;
const attempt = Number(GOALPOST_ATTEMPT) || 1;
const prompt = readFileSync(GOALPOST_PROMPT, 'utf8');
const besideScript = (name) => join(dirname(scriptFile), name);
appendFileSync(besideScript('sessions.jsonl'), `${JSON.stringify({ role, task, attempt, prompt })}\n`);

const byTask = JSON.parse(readFileSync(scriptFile, 'utf8'))[role] ?? {};
const byAttempt = [byTask[task] ?? byTask['*'] ?? {}].flat();
const planned = byAttempt[Math.min(attempt, byAttempt.length) - 1];
const move = Object.entries(planned.ifPrompt ?? {}).find(([text]) => prompt.includes(text))?.[1] ?? planned;

for (const [path, text] of Object.entries(move.write ?? {})) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
for (const path of move.remove ?? []) rmSync(path, { recursive: true, force: true });
if (move.sh && spawnSync('sh', ['-c', move.sh], { stdio: 'inherit' }).status !== 0) process.exit(1);
if (move.signal) writeFileSync(besideScript(`signal-${move.signal}`), '');
while (move.until && !existsSync(besideScript(`signal-${move.until}`))) await sleep(20);
await sleep(move.ms ?? 0);
if (move.exit) process.exit(move.exit);
writeFileSync(GOALPOST_RESULT, move.raw ?? JSON.stringify(move.answer ?? USUAL_ANSWERS[role]));
