import { z } from 'zod';
import type { PullRequest, PullRequestCheck, ReviewComment } from '../../../shared/pull-request.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { gh, isTrusted } from './gh.ts';

const comment = z.object({
  id: z.string(),
  body: z.string(),
  authorAssociation: z.string(),
  author: z.object({ login: z.string() }).nullish(),
});
const text = z.string().nullish();
const viewSchema = z.object({
  state: z.enum(['OPEN', 'MERGED', 'CLOSED']),
  headRefOid: z.string(),
  // A check run has a name and a conclusion, and a commit's status a context and a state.
  statusCheckRollup: z
    .array(z.object({ name: text, conclusion: text, detailsUrl: text, context: text, state: text, targetUrl: text }))
    .nullish(),
  reviews: z.array(comment.extend({ state: z.string() })),
});
const threadSchema = z.object({
  isResolved: z.boolean(),
  path: z.string(),
  line: z.number().nullish(),
  comments: z.object({ nodes: z.array(comment) }),
});

const THREADS = `query ReviewThreads($owner: String!, $name: String!, $number: Int!, $endCursor: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) {
    reviewThreads(first: 100, after: $endCursor) {
      pageInfo { hasNextPage endCursor }
      nodes { isResolved path line comments(first: 100) { nodes { id body authorAssociation author { login } } } }
    }
  } }
}`;

function locate(url: string) {
  const { host, pathname } = new URL(url);
  const [, owner = '', name = '', , number = ''] = pathname.split('/');
  return { owner, name, number, api: ['api', '--hostname', host], path: `repos/${owner}/${name}` };
}

const CHECK_STATES: Record<string, PullRequestCheck['state']> = {
  ...{ FAILURE: 'failed', ERROR: 'failed', TIMED_OUT: 'failed', STARTUP_FAILURE: 'failed' },
  ...{ SUCCESS: 'passed', NEUTRAL: 'passed', SKIPPED: 'passed' },
  ...{ PENDING: 'pending', EXPECTED: 'pending' },
};

function checkOf(entry: NonNullable<z.infer<typeof viewSchema>['statusCheckRollup']>[number]): PullRequestCheck {
  const outcome = entry.conclusion || entry.state || 'PENDING';
  return {
    name: entry.name || entry.context || 'A check',
    state: CHECK_STATES[outcome] ?? 'stopped',
    url: entry.detailsUrl || entry.targetUrl || undefined,
  };
}

function trustedIn(comments: z.infer<typeof comment>[]): ReviewComment[] {
  const trusted = comments.filter((each) => isTrusted(each) && each.body.trim());
  const id = trusted.at(-1)?.id;
  return id ? [{ id, messages: trusted.map(({ author, body }) => ({ author: author?.login ?? '', text: body })) }] : [];
}

export async function readPullRequest(folder: string, url: string): Promise<PullRequest> {
  const { owner, name, number, api } = locate(url);
  const variables = ['-f', `owner=${owner}`, '-f', `name=${name}`, '-F', `number=${number}`, '-f', `query=${THREADS}`];
  const eachThread = '.data.repository.pullRequest.reviewThreads.nodes[] | tojson';
  const [view, lines] = await Promise.all([
    gh(folder, ['pr', 'view', url, '--json', 'state,headRefOid,statusCheckRollup,reviews']),
    gh(folder, [...api, 'graphql', '--paginate', ...variables, '--jq', eachThread]),
  ]);
  const { state, headRefOid, statusCheckRollup, reviews } = viewSchema.parse(JSON.parse(view));
  const open = lines
    .split('\n')
    .flatMap((line) => (line ? threadSchema.parse(JSON.parse(line)) : []))
    .filter(({ isResolved }) => !isResolved);
  const threads = open.flatMap(({ path, line, comments }) =>
    trustedIn(comments.nodes).map((thread) => ({ ...thread, path, line: line ?? undefined })),
  );
  // A reviewer's later approval takes back their request for changes. A comment or an unsent review does not.
  const decisive = reviews.filter((it) => it.state !== 'COMMENTED' && it.state !== 'PENDING');
  const verdicts = new Map(decisive.map((it) => [it.author?.login, it]));
  const requests = [...verdicts.values()].flatMap((it) => (it.state === 'CHANGES_REQUESTED' ? trustedIn([it]) : []));
  return {
    url,
    state: state === 'OPEN' ? 'open' : state === 'MERGED' ? 'merged' : 'closed',
    head: headRefOid,
    checks: (statusCheckRollup ?? []).map(checkOf),
    comments: [...requests, ...threads],
    ignored: open.length - threads.length,
  };
}

const LOG_LINES = 80;

/** The lines that lead up to a failed check's last error. Only GitHub Actions has a log to give. */
export async function readFailureLog(folder: string, url: string, check: PullRequestCheck): Promise<string> {
  const job = /\/actions\/runs\/\d+\/jobs?\/(\d+)/.exec(check.url ?? '')?.[1];
  if (!job) return '';
  const { api, path } = locate(url);
  const log = await gh(folder, [...api, `${path}/actions/jobs/${job}/logs`]).catch((error: unknown) =>
    error instanceof Refusal ? '' : Promise.reject(error),
  );
  const lines = log.split(/\r?\n/).map((line) => line.replace(/^\uFEFF?\d{4}-\d\d-\d\dT\S+Z /, '').slice(0, 400));
  const end = lines.findLastIndex((line) => line.startsWith('##[error]')) + 1 || lines.length;
  return lines.slice(Math.max(0, end - LOG_LINES), end).join('\n');
}

/** The branch's open pull request, whoever opened it. */
export async function findPullRequest(
  folder: string,
  head: string,
): Promise<{ url: string; body: string } | undefined> {
  const printed = await gh(folder, ['pr', 'view', head, '--json', 'url,body,state']).catch((error: unknown) =>
    error instanceof Refusal && error.message.includes('no pull requests found') ? undefined : Promise.reject(error),
  );
  if (!printed) return undefined;
  const found = z.object({ url: z.string(), body: z.string(), state: z.string() }).parse(JSON.parse(printed));
  return found.state === 'OPEN' ? found : undefined;
}

interface NewPullRequest {
  head: string;
  base?: string;
  title: string;
  body: string;
  draft: boolean;
}

export async function createPullRequest(folder: string, { head, base, title, body, draft }: NewPullRequest) {
  const flags = [
    `--head=${head}`,
    `--title=${title}`,
    ...(base ? [`--base=${base}`] : []),
    ...(draft ? ['--draft'] : []),
  ];
  const printed = await gh(folder, ['pr', 'create', ...flags, '--body-file', '-'], body);
  return printed.trim().split('\n').at(-1) ?? '';
}

/** Not `gh pr edit`, whose older versions ask for fields that GitHub has retired. */
export async function setPullRequestText(folder: string, url: string, body: string): Promise<void> {
  const { api, path, number } = locate(url);
  await gh(folder, [...api, '--method', 'PATCH', `${path}/pulls/${number}`, '--input', '-'], JSON.stringify({ body }));
}
