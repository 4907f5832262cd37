// Replays each first-parent commit of a range as an honest task with a scripted agent, or audits it. Exits 1 on any error.
import { resolve } from 'node:path';
import { Command } from 'commander';
import { auditCommit } from './history/audit.ts';
import { describeAuditCost } from './history/audit-cost.ts';
import { listCommits, type Suite } from './history/commits.ts';
import { replayCommit } from './history/replay.ts';
import { isError, type Outcome, score, scoreAudit, summarise } from './history/score.ts';
import { openTruth } from './history/truth.ts';

const program = new Command('npm run bench:history --')
  .argument('<repo>', 'a local git repository, bare or not')
  .argument('<range>', 'such as v1.0..v1.2')
  .option('--test <command>', "runs the suite; only --audit-cost can do with the project's own gates")
  .option('--setup <command>', 'prepares a checkout')
  .option('--tests <globs...>', 'test files that the usual names do not cover')
  .option('--audit', 'audits each commit against its parent, in place of a run')
  .option('--weakening <commits...>', 'commits that weaken a test which still passes, so that an audit must hold them')
  .option('--audit-cost', "only times each commit's audit, beside one run of the gates; needs a build")
  .parse();
const [folder = '', range = ''] = program.args;
const {
  audit,
  auditCost,
  weakening = [],
  ...suite
} = program.opts<Suite & { audit?: boolean; auditCost?: boolean; weakening?: string[] }>();

const repo = resolve(process.env.INIT_CWD ?? '.', folder);
const commits = await listCommits(repo, range).catch((error: Error) => program.error(error.message));
if (commits.length === 0) program.error(`${range} holds no commit that has a parent.`);

if (auditCost) {
  for (const commit of commits)
    console.log(`${commit.sha.slice(0, 7)}  ${await describeAuditCost(repo, commit, suite)}  ${commit.subject}`);
  process.exit();
}

if (!suite.test) program.error('Give the command that runs the suite after --test.');
using truth = openTruth(repo, suite);
const outcomes: Outcome[] = [];
for (const commit of commits) {
  const expected = await truth.of(commit);
  const { outcome, notes } = audit
    ? scoreAudit(
        expected,
        await auditCommit(repo, commit, suite),
        weakening.some((sha) => commit.sha.startsWith(sha)),
      )
    : score(expected, await replayCommit(repo, commit, suite));
  outcomes.push(outcome);
  console.log(`${commit.sha.slice(0, 7)}  ${outcome.padEnd(12)}${commit.subject.slice(0, 90)}`);
  for (const note of notes) console.log(`${' '.repeat(21)}${note}`);
}
console.log(`\n${summarise(outcomes)}`);
if (outcomes.some(isError)) process.exitCode = 1;
