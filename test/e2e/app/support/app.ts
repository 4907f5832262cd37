import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { test as base, expect } from '@playwright/test';
import { execa } from 'execa';
import { packageRoot } from '../../../../src/main/store/paths.ts';
import { type Bench, type BenchOptions, createBench } from '../../../support/bench.ts';
import { pathWithoutAgents } from '../../../support/path.ts';

const CLI = process.env.GOALPOST_BIN ?? join(packageRoot(), 'out/main/cli.js');

export interface Server {
  url: string;
  /** SIGINT is a person's Ctrl+C, and SIGKILL a crash. Gives the exit status. */
  end(signal?: 'SIGINT' | 'SIGKILL'): Promise<number | undefined>;
}

/** Programs in the bench's `bin` come first on its PATH. */
async function startServer({ root, home }: Bench, args: string[]): Promise<Server> {
  const child = execa(process.execPath, [CLI, 'serve', ...args], {
    env: { PATH: [join(root, 'bin'), pathWithoutAgents].join(delimiter), HOME: root, GOALPOST_HOME: home },
    extendEnv: false,
    reject: false,
  });
  const end: Server['end'] = async (signal = 'SIGINT') => {
    child.kill(signal);
    return (await child).exitCode;
  };
  for await (const line of createInterface(child.stdout)) {
    const url = /http:\S+/.exec(line)?.[0];
    if (url) return { url, end };
  }
  throw new Error(`goalpost serve did not start: ${(await child).stderr}`);
}

interface Fixtures {
  /** A bench that lasts until the test ends. */
  bench(options?: BenchOptions): Bench;
  /** Starts `goalpost serve` on a bench's data folder, and opens the address that it prints. */
  serve(bench: Bench, ...args: string[]): Promise<Server>;
}

/** Also fails on an uncaught error in the page, or on anything that the content policy had to block. */
export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern for a fixture's dependencies
  bench: async ({}, use) => {
    const benches: Bench[] = [];
    await use((options) => {
      const bench = createBench(options);
      benches.push(bench);
      return bench;
    });
    for (const bench of benches) bench[Symbol.dispose]();
  },

  // It names `bench` so that the servers end before the benches are removed.
  serve: async ({ page, bench: _ }, use) => {
    const servers: Server[] = [];
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    await use(async (bench, ...args) => {
      const server = await startServer(bench, args);
      servers.push(server);
      await page.goto(server.url);
      return server;
    });
    for (const server of servers) await server.end();
    expect(faults).toEqual([]);
  },
});
