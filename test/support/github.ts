import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Bench } from './bench.ts';

/** `gh` speaks plain HTTP to this host alone, and reaches it through its proxy. */
const SITE = 'http://github.localhost/acme/library';
const ONE_PAGE = { hasNextPage: false, endCursor: null };

export const comment = (id: string, login: string, authorAssociation: string, body: string) => ({
  ...{ id, body, authorAssociation },
  author: { login },
});

interface Thread {
  isResolved: boolean;
  path: string;
  line: number | null;
  comments: { nodes: ReturnType<typeof comment>[] };
}

interface PullRequest {
  title: string;
  body: string;
  baseRefName: string;
  headRefName: string;
  draft: boolean;
  state: string;
}

/** A stand-in for GitHub on loopback, for the real `gh`. The bench's project gets remotes that lead to it. */
export async function startGitHub({ root, git }: Bench) {
  const remote = join(root, 'acme', 'library.git');
  git('init', '--quiet', '--bare', remote);
  git('remote', 'add', 'origin', remote);
  git('remote', 'add', 'upstream', `${SITE}.git`);
  const tipOf = (branch: string) =>
    execFileSync('git', ['rev-parse', branch], { cwd: remote, encoding: 'utf8' }).trim();

  const github = {
    remote,
    tipOf,
    url: `${SITE}/pull/8`,
    issue: { title: '', body: '', comments: [] as ReturnType<typeof comment>[] },
    pullRequests: [] as PullRequest[],
    threads: [] as Thread[],
    reviews: [] as (ReturnType<typeof comment> & { state: string })[],
    /** How the first job of a matrix ends on a commit. Its failure cancels the second. */
    conclusionOf: (_commit: string): string => 'SUCCESS',
    log: '',
    /** Every request that changes something. */
    changes: [] as string[],
  };

  function pullRequest() {
    const [opened] = github.pullRequests;
    if (!opened) return undefined;
    const branch = opened.headRefName.replace(/^.*:/, '');
    const headRefOid = tipOf(branch);
    const check = {
      ...{ __typename: 'CheckRun', name: 'lint', status: 'COMPLETED', conclusion: github.conclusionOf(headRefOid) },
      detailsUrl: `${SITE}/actions/runs/5/job/6`,
    };
    const sibling = { ...check, name: 'types', conclusion: check.conclusion === 'FAILURE' ? 'CANCELLED' : 'SUCCESS' };
    return {
      ...{ ...opened, id: 'PR_8', number: 8, url: github.url, headRefName: branch, headRefOid },
      ...{ isCrossRepository: true, headRepositoryOwner: { login: 'acme' } },
      reviews: { nodes: github.reviews, pageInfo: ONE_PAGE },
      statusCheckRollup: {
        nodes: [{ commit: { statusCheckRollup: { contexts: { nodes: [check, sibling], pageInfo: ONE_PAGE } } } }],
      },
    };
  }

  function answer(operation: string, variables: { input: PullRequest; endCursor?: string }): object | undefined {
    const comments = { nodes: github.issue.comments, pageInfo: ONE_PAGE, totalCount: github.issue.comments.length };
    switch (operation) {
      case 'IssueByNumber': {
        const issue = { ...github.issue, __typename: 'Issue', id: 'I_7', url: `${SITE}/issues/7`, comments };
        return { repository: { hasIssuesEnabled: true, issue } };
      }
      case 'CommentsForIssue':
        return { node: { comments } };
      case 'RepositoryInfo':
        return {
          repository: {
            id: 'R_1',
            name: 'library',
            owner: { login: 'acme' },
            viewerPermission: 'WRITE',
            defaultBranchRef: { name: 'main' },
          },
        };
      case 'PullRequestForBranch':
        return {
          repository: { pullRequests: { nodes: [pullRequest() ?? []].flat() }, defaultBranchRef: { name: 'main' } },
        };
      case 'PullRequestByNumber':
        return { repository: { pullRequest: pullRequest() } };
      case 'PullRequestCreate':
        github.pullRequests.push({ ...variables.input, state: 'OPEN' });
        return { createPullRequest: { pullRequest: { id: 'PR_8', url: github.url } } };
      case 'ReviewThreads': {
        // A page for each thread.
        const at = Number(variables.endCursor ?? 0);
        const pageInfo = { hasNextPage: at + 1 < github.threads.length, endCursor: `${at + 1}` };
        return {
          repository: { pullRequest: { reviewThreads: { pageInfo, nodes: github.threads.slice(at, at + 1) } } },
        };
      }
    }
    return undefined;
  }

  const server = createServer(async (request, response) => {
    const body = JSON.parse((await text(request)) || '{}');
    if (request.headers.authorization !== 'token dummy') return void response.writeHead(401).end();
    const route = `${request.method} ${new URL(request.url ?? '').pathname}`;
    const [, kind, operation = ''] = /(query|mutation) (\w+)/.exec(body.query ?? '') ?? [];
    if (kind === 'mutation' || (!kind && request.method !== 'GET')) github.changes.push(operation || route);
    if (route === 'GET /repos/acme/library/actions/jobs/6/logs') return void response.end(github.log);

    const isEdit = route === 'PATCH /repos/acme/library/pulls/8';
    if (isEdit) Object.assign(github.pullRequests[0] ?? {}, body);
    const data = isEdit ? {} : answer(operation, body.variables);
    response.writeHead(data ? 200 : 404, { 'content-type': 'application/json' });
    response.end(JSON.stringify(data ? { data } : { message: `The stand-in has no ${operation || route}` }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  const proxy = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return Object.assign(github, {
    env: {
      ...{ HOME: root, GH_CONFIG_DIR: join(root, 'gh'), GH_HOST: 'github.localhost', GH_TOKEN: 'dummy' },
      ...{ HTTP_PROXY: proxy, HTTPS_PROXY: proxy, NO_PROXY: '', no_proxy: '' },
    },
    [Symbol.dispose]() {
      server.closeAllConnections();
      server.close();
    },
  });
}
