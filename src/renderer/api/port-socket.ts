import { PORT_MESSAGE } from '../../shared/bridge.ts';
import { bridge } from './bridge.ts';

/** As much of a WebSocket as tRPC uses, over the desktop app's MessagePort. */
export class PortSocket extends EventTarget {
  static readonly CONNECTING = 0;
  static readonly OPEN = 1;
  static readonly CLOSING = 2;
  static readonly CLOSED = 3;
  readonly OPEN = PortSocket.OPEN;
  readyState: number = PortSocket.CONNECTING;
  #port?: MessagePort;

  constructor() {
    super();
    const receive = ({ source, data, ports: [port] }: MessageEvent) => {
      if (source !== window || data !== PORT_MESSAGE || !port) return;
      window.removeEventListener('message', receive);
      this.#port = port;
      port.onmessage = (message) => this.dispatchEvent(new MessageEvent('message', { data: message.data }));
      port.addEventListener('close', () => this.close());
      this.readyState = PortSocket.OPEN;
      this.dispatchEvent(new Event('open'));
    };
    window.addEventListener('message', receive);
    bridge?.connect();
  }

  send(text: string) {
    this.#port?.postMessage(text);
  }

  close() {
    if (this.readyState === PortSocket.CLOSED) return;
    this.readyState = PortSocket.CLOSED;
    this.#port?.close();
    this.dispatchEvent(new CloseEvent('close'));
  }
}
