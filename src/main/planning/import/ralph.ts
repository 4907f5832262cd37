import { z } from 'zod';
import { anyEntry, anyList, anyText, anyWord } from '../lenient.ts';
import { chained, listed, paragraphs, type SourcePlan } from './tasks.ts';

const storySchema = anyEntry({
  id: anyText,
  title: anyText,
  description: anyText,
  notes: anyText,
  acceptanceCriteria: anyList,
  priority: z.coerce.number().catch(Number.MAX_SAFE_INTEGER),
  passes: anyWord,
  blocked: anyWord,
  dependencies: anyList.optional(),
  dependsOn: anyList.optional(),
});

const prdSchema = z.object({
  description: anyText,
  project: anyText,
  branchName: anyText,
  verificationCommands: z.record(z.string(), anyText).catch({}),
  userStories: z.array(storySchema),
});

export function readRalph(path: string, data: unknown): SourcePlan[] {
  const prd = prdSchema.safeParse(data).data;
  if (!prd) return [];
  const stories = prd.userStories.toSorted((a, b) => a.priority - b.priority);
  const statesNeeds = stories.some(({ dependencies, dependsOn }) => (dependencies ?? dependsOn)?.length);
  const tasks = stories.map(
    ({ id, title, description, notes, acceptanceCriteria, passes, dependencies, dependsOn }) => ({
      id,
      title: title || description,
      brief: paragraphs(
        description || title,
        listed('Acceptance criteria', acceptanceCriteria),
        notes && `Notes: ${notes}`,
      ),
      status: passes === 'true' ? ('done' as const) : ('open' as const),
      needs: statesNeeds ? (dependencies ?? dependsOn ?? []) : undefined,
      statements: acceptanceCriteria,
    }),
  );
  return [
    {
      format: 'Ralph',
      path,
      goal: prd.description || prd.project || prd.branchName,
      tasks: chained(tasks),
      commands: Object.values(prd.verificationCommands),
      warnings: stories.flatMap(({ id, blocked, passes }) =>
        blocked === 'true' && passes !== 'true' ? `${id} is marked as blocked.` : [],
      ),
    },
  ];
}
