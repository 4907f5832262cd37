#!/usr/bin/env node
// Goalpost needs Node 24. On an older one, this starts itself again with the Node that was installed beside it.
import module from 'node:module';

const NEEDED_NODE = 24;

if (Number.parseInt(process.versions.node, 10) >= NEEDED_NODE) {
  endWithLauncher();
  module.enableCompileCache();
  await import('../out/main/cli.js');
} else {
  await relaunch();
}

function endWithLauncher() {
  if (!process.send) return;
  // The launcher may be gone before there is a listener.
  if (!process.connected) process.exit(1);
  process.on('disconnect', () => process.exit(1));
}

async function relaunch() {
  const { fork } = await import('node:child_process');
  const child = fork(new URL(import.meta.url), process.argv.slice(2), { execPath: bundledNode(), execArgv: [] });
  // On Windows the console tells the child too, and a signal from here would end it on the spot.
  const pass = (signal) => process.platform === 'win32' || child.kill(signal);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, pass);
  child.on('exit', (status, signal) => {
    if (!signal) process.exit(status);
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  });
}

function bundledNode() {
  try {
    return module.createRequire(import.meta.url).resolve(`node/bin/node${process.platform === 'win32' ? '.exe' : ''}`);
  } catch {
    console.error(`Goalpost needs Node ${NEEDED_NODE} or later, and its own copy is not installed. Update Node.`);
    process.exit(2);
  }
}
