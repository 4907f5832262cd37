// The entry point of the engine's process.
import { serveShell } from './engine-server.ts';

// Or Electron would take an .asar file in a project for a folder, which cannot be copied or removed.
process.noAsar = true;
// A terminal sends these to every process of the app. The shell then asks for the runs to be stopped in order.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});
serveShell(process.parentPort);
