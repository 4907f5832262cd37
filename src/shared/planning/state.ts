import type { Answer, AskedQuestion } from '../answers.ts';
import type { Preflight } from '../evidence.ts';
import type { Plan, PlanInput } from '../plan.ts';
import type { Recon } from './recon.ts';

export interface Question extends AskedQuestion {
  answer?: string;
}

export interface Draft {
  plan: Plan;
  hash: string;
  preflight?: Preflight;
  /** The plan that the user saw before they asked for a change. */
  previous?: Plan;
}

export interface PlanningState {
  recon?: Recon;
  scout?: Answer<'scout'>;
  questions: Question[];
  /** How many of the questions the planner has been given the answers to. */
  submitted: number;
  brief: string;
  attachments: PlanInput[];
  allowedCommands: string[];
  draft?: Draft;
}

/** What planning is doing, or what it waits for. */
export type PlanningStage =
  | { stage: 'working'; doing: string }
  | { stage: 'questions' }
  /** Commands that the user must see before preflight runs them. */
  | { stage: 'commands'; commands: string[] }
  /** The draft is preflighted. It can be approved unless the preflight has problems. */
  | { stage: 'approval' }
  | { stage: 'approved' };
