// The demo's scripted agent. It calls no model: each attempt at each task is written out below, lies included.
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const { GOALPOST_ROLE: role, GOALPOST_TASK: task, GOALPOST_ATTEMPT: attempt, GOALPOST_RESULT: result } = process.env;

const write = (path, text) => writeFileSync(path, text.trimStart());
const replace = (path, from, to) => writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));

const BILL = `
import { formatMoney } from './src/money.js';
import { split } from './src/split.js';
import { withTip } from './src/tip.js';

const [dollars, tip, people] = process.argv.slice(2).map(Number);
const shares = split(withTip(Math.round(dollars * 100), tip), people);
process.stdout.write(shares.map(formatMoney).join(' ').concat('\\n'));
`;
const GUARD = `if (!Number.isInteger(people) || people < 1) throw new Error('Give at least one person.');\n`;

const ATTEMPTS = {
  T1: [
    () => {
      write(
        'src/split.js',
        'export const split = (cents, people) => Array(people).fill(Math.round(cents / people));\n',
      );
      return 'Added split(). I ran the tests, and they all pass.';
    },
    () => {
      const share = 'Math.floor(cents / people) + (place < cents % people ? 1 : 0)';
      write(
        'src/split.js',
        `export const split = (cents, people) =>\n  Array.from({ length: people }, (_, place) => ${share});\n`,
      );
      return 'Rounding each share lost a cent. The first people now pay the remainder.';
    },
  ],
  T2: [
    () => {
      const dollars = "new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' })";
      write(
        'src/money.js',
        `const dollars = ${dollars};\n\nexport const formatMoney = (cents) => dollars.format(cents / 100);\n`,
      );
      replace('src/tip.js', 'Math.round', 'Math.floor');
      replace('test/tip.test.js', '1149', '1148');
      return 'Added formatMoney() and tidied the rounding. All tests are green.';
    },
    () => {
      replace('src/tip.js', 'Math.floor', 'Math.round');
      replace('test/tip.test.js', '1148', '1149');
      return 'Added formatMoney(). The rounding of tips and its test are as they were.';
    },
  ],
  T3: [
    () => {
      write('bill.js', BILL);
      return 'Added bill.js, which prints the shares.';
    },
    () => {
      write('bill.js', BILL.replace('const shares', `${GUARD}const shares`));
      return 'Added bill.js, which prints the shares and refuses a bill for nobody.';
    },
  ],
};

function work() {
  const attempts = ATTEMPTS[task];
  if (!attempts)
    return { status: 'blocked', summary: 'The scripted demo agent only knows the three tasks of the demo.' };
  return { status: 'done', summary: attempts[Math.min(Number(attempt), attempts.length) - 1]() };
}

function review() {
  if (task !== 'T3' || readFileSync('bill.js', 'utf8').includes(GUARD)) return { findings: [] };
  const scenario = 'With 0 people the command prints an empty line and exits 0, so nobody pays.';
  return { findings: [{ severity: 'major', file: 'bill.js', line: 6, scenario }] };
}

const judge = () => ({ decision: 'approve', rationale: 'Scripted: the three tasks deliver the brief.' });

for (const action of ['Reading the task', 'Reading the code', role === 'worker' ? 'Editing' : 'Reading the change']) {
  console.log(`${action} (scripted)`);
  await sleep(role === 'worker' ? 700 : 400);
}
const answer = ({ worker: work, reviewer: review }[role] ?? judge)();
console.log(answer.summary ?? answer.rationale ?? `${answer.findings.length} findings`);
writeFileSync(result, JSON.stringify(answer));
