export type PlanFormat = 'GoalBuddy' | 'Supergoal' | 'Ralph' | 'spec-kit' | 'Task Master' | 'ralphex' | 'checklist';

export interface ImportedTask {
  id: string;
  title: string;
  brief: string;
  /** `done` is the other tool's word for it, and proves nothing. */
  status: 'open' | 'done' | 'dropped';
  needs: string[];
  /** Globs where the format has them, and otherwise paths that the text mentions. */
  files: string[];
  /** What should be true afterwards, in prose. */
  statements: string[];
  /** As the source lists them, not vetted. */
  commands: string[];
  stop_if: string[];
}

/** Another tool's plan, as far as code can read it. */
export interface ImportedPlan {
  format: PlanFormat;
  /** Names this plan alone: a file, with `#tag` where the file holds several. */
  path: string;
  goal: string;
  /** In the source's order. An open task needs only open ones. */
  tasks: ImportedTask[];
  statements: string[];
  commands: string[];
  /** What else the source says, for the planner. */
  context: string;
  warnings: string[];
  /** The one that its tool would work on next. */
  current?: boolean;
  /** It states a goal but no usable tasks, so the planner writes them. */
  afresh?: boolean;
}

export const openTasks = ({ tasks }: ImportedPlan): ImportedTask[] => tasks.filter(({ status }) => status === 'open');
