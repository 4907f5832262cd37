import { performance } from 'node:perf_hooks';
import { expect, onTestFinished, test, vi } from 'vitest';
import { afterIdling } from '../../../src/main/workspace/process/idle-timeout.ts';

test("a wait for a checkout ends in Electron too, where Node's loop is never idle", async () => {
  const utilization = vi.spyOn(performance, 'eventLoopUtilization');
  utilization.mockReturnValue({ idle: 0, active: 0, utilization: 0 });
  Object.assign(process.versions, { electron: '45.0.0' });
  onTestFinished(() => {
    utilization.mockRestore();
    Reflect.deleteProperty(process.versions, 'electron');
  });
  const ended = vi.fn();

  onTestFinished(afterIdling(20, ended));

  await vi.waitFor(() => expect(ended).toHaveBeenCalledOnce(), { timeout: 60_000 });
});
