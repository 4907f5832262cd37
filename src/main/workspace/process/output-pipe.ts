import { execFile } from 'node:child_process';
import { closeSync, constants, mkdtempSync, openSync, rmSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

const BATCH = 8;
/** Every read goes here, so a listener must copy what it keeps. A new buffer for each would pile up as garbage. */
const chunk = Buffer.allocUnsafeSlow(64 * 1024);
const spare: { read: number; write: number }[] = [];

async function makePipes(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'goalpost-pipes-'));
  try {
    const paths = Array.from({ length: BATCH }, (_, index) => join(folder, String(index)));
    await promisify(execFile)('mkfifo', paths, { env: { PATH: `${process.env.PATH}:/usr/bin:/bin` } });
    for (const path of paths) {
      const read = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
      spare.push({ read, write: openSync(path, constants.O_WRONLY) });
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A true pipe. Node gives a child sockets, on which Linux fails `echo > /dev/stderr` and `tee /dev/stdout`. */
export async function openOutputPipe(): Promise<{ reader: Socket; write: number } & Disposable> {
  const pipe = spare.pop();
  if (!pipe) return makePipes().then(openOutputPipe);
  const callback = (size: number) => {
    reader.emit('data', chunk.subarray(0, size));
    return true;
  };
  const reader: Socket = new Socket({
    fd: pipe.read,
    readable: true,
    writable: false,
    onread: { buffer: chunk, callback },
  });
  return { reader, write: pipe.write, [Symbol.dispose]: () => closeSync(pipe.write) };
}
