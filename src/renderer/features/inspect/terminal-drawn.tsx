import { FitAddon } from '@xterm/addon-fit';
import { Terminal } from '@xterm/xterm';
import '@xterm/xterm/css/xterm.css';
import { useEffect, useEffectEvent, useRef } from 'react';
import { api } from '../../api/client.ts';
import type { TerminalProps } from './terminal-dialog.tsx';

const BACKGROUND = '#111114';

/** The program runs for as long as this is mounted. */
export default function TerminalDrawn({ run, purpose, screenReader, onStatus, onError, onLeave }: TerminalProps) {
  const host = useRef<HTMLDivElement>(null);
  const terminal = useRef<Terminal>(null);

  const start = useEffectEvent((element: HTMLElement) => {
    const view = new Terminal({
      fontFamily: getComputedStyle(element).fontFamily,
      fontSize: 12,
      lineHeight: 1.2,
      scrollback: 5000,
      minimumContrastRatio: 4.5,
      theme: { background: BACKGROUND, foreground: '#ececf0' },
    });
    terminal.current = view;
    const fit = new FitAddon();
    view.loadAddon(fit);
    view.open(element);
    fit.fit();
    view.attachCustomKeyEventHandler((event) => {
      if (event.key !== 'F6') return true;
      event.preventDefault();
      onLeave();
      return false;
    });

    let id: string | undefined;
    const send = (change: { input?: string; drawn?: number; size?: { cols: number; rows: number } }) => {
      if (id) api.terminal.send.mutate({ id, ...change }).catch(onError);
    };
    const sizeOf = () => ({ cols: view.cols, rows: view.rows });
    // The terminal can have the focus while its checkout is still being prepared.
    let typedAhead = '';
    view.onData((input) => {
      if (id) send({ input });
      else typedAhead += input;
    });
    view.onResize((size) => send({ size }));
    const subscription = api.terminal.open.subscribe(
      { run, purpose, size: sizeOf() },
      {
        onData(message) {
          if (message.type === 'output') return view.write(message.text, () => send({ drawn: message.text.length }));
          if (message.type === 'started') {
            id = message.id;
            send({ size: sizeOf(), input: typedAhead });
            view.focus();
          }
          onStatus(message);
        },
        onError,
      },
    );
    const observer = new ResizeObserver(() => fit.fit());
    observer.observe(element);
    return () => {
      observer.disconnect();
      subscription.unsubscribe();
      view.dispose();
    };
  });
  useEffect(() => (host.current ? start(host.current) : undefined), []);
  useEffect(() => {
    if (terminal.current) terminal.current.options.screenReaderMode = screenReader;
  }, [screenReader]);

  return (
    <div className="min-h-32 flex-1 overflow-hidden rounded-md border p-2" style={{ background: BACKGROUND }}>
      <div ref={host} className="size-full font-mono" />
    </div>
  );
}
