import { liveTasks } from './select.ts';
import type { Proposal, RunState, TaskState } from './types.ts';

/** The tasks whose workers hold a criterion to be broken. */
export const objectingTasks = (state: RunState): TaskState[] =>
  liveTasks(state).filter(({ blocked }) => blocked?.brokenCriterion);

/** Names all that the planner is to answer with one amendment, and the plan that it amends. Nothing, where nobody asks for one. */
function proposalKey(state: RunState): string | undefined {
  const asked = [
    ...state.amendmentRequests.map(({ seq }) => `request ${seq}`),
    ...objectingTasks(state).map(({ since }) => `worker ${since}`),
  ];
  return asked.length ? `propose ${state.sealed?.hash} ${asked.join(' ')}` : undefined;
}

/** The amendment that waits for a person. One for an earlier plan, or for other requests, is void. */
export const waitingProposal = (state: RunState): Proposal | undefined =>
  state.proposal?.key === proposalKey(state) ? state.proposal : undefined;

/** The key of the amendment that the planner has yet to propose. */
export const dueProposal = (state: RunState): string | undefined =>
  waitingProposal(state) ? undefined : proposalKey(state);
