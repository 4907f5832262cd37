import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';

// 0x80000001 is ES_CONTINUOUS with ES_SYSTEM_REQUIRED.
const POWERSHELL = `$api = Add-Type -PassThru -Name Power -MemberDefinition '[DllImport("kernel32")] public static extern int SetThreadExecutionState(int state);'
$api::SetThreadExecutionState(0x80000001); [Console]::In.ReadToEnd()`;

/** The system's program that holds off sleep until its input closes. */
function systemsHolder(): string[] {
  if (process.platform === 'darwin') return ['/usr/bin/caffeinate', '-i', '/bin/cat'];
  if (process.platform === 'win32')
    return ['powershell', '-NoProfile', '-EncodedCommand', Buffer.from(POWERSHELL, 'utf16le').toString('base64')];
  const hasSystemd = existsSync('/run/systemd/system');
  return hasSystemd
    ? ['systemd-inhibit', '--what=idle:sleep', '--who=Goalpost', '--why=A run is under way', 'cat']
    : [];
}

/** Keeps the machine awake until it is disposed of or this process dies. Where the system will not, a run goes on regardless. */
export function keepAwake([program, ...args] = systemsHolder()): Disposable | undefined {
  if (!program) return undefined;
  const holder = spawn(program, args, {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: process.platform !== 'win32',
    windowsHide: true,
  });
  holder.on('error', () => {}).unref();
  holder.stdin.on('error', () => {});
  return { [Symbol.dispose]: () => void holder.stdin.end() };
}
