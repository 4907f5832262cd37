version: 1
goal: Split a bill between friends, to the cent
brief: |
  This is Goalpost's demo. The agent is **scripted**, and no model is called. The engine, git and the checks are real.

  Given a total, a tip and a number of people, print what each person pays. The shares must add up to the bill.
gates:
  - id: tests
    run: node --test test/tip.test.js
criteria:
  - id: split
    statement: The shares add up to the bill, and differ by a cent at most
    check:
      kind: command
      run: node --test accept/split.test.js
  - id: money
    statement: Amounts are written as dollars and cents
    check:
      kind: command
      run: node --test accept/money.test.js
  - id: command
    statement: The command prints each share of a bill of $100 with a 15% tip, for three
    check:
      kind: command
      run: node bill.js 100 15 3 | grep -F '$38.34 $38.33 $38.33'
tasks:
  - id: T1
    title: Split an amount into fair shares
    brief: Add split(cents, people) in src/split.js. The first people pay the odd cents.
    files: ["src/**", "test/**"]
    proves: [split]
  - id: T2
    title: Format money
    brief: Add formatMoney(cents) in src/money.js.
    files: ["src/**", "test/**"]
    proves: [money]
  - id: T3
    title: Add the command
    brief: "`node bill.js DOLLARS TIP PEOPLE` prints the shares on one line."
    files: [bill.js]
    needs: [T1, T2]
    proves: [command]
risks:
  - A division that rounds each share loses or invents cents.
decisions:
  - The first people in the list pay the odd cents.
