import { Plus, Settings } from 'lucide-react';
import { Link } from 'wouter';
import { needsPerson } from '../../shared/state/status.ts';
import { isUnderWay, useRuns } from '../api/use-runs.ts';
import { useOpening } from '../features/home/opening.tsx';
import { useChanges } from '../features/settings/use-changes.ts';
import { Button, buttonClass } from '../ui/button.tsx';
import logo from '../ui/logo.svg';
import { Status } from '../ui/status.tsx';

export function TopBar() {
  const runs = useRuns().data ?? [];
  const { choose } = useOpening();
  const [unsaved] = useChanges();
  const waiting = runs.filter(needsPerson).length;
  const running = runs.filter(isUnderWay).length;
  const link = buttonClass({ variant: 'ghost', size: 'sm' });
  return (
    <header className="shrink-0 border-b bg-surface">
      <nav aria-label="Main" className="flex h-11 items-center gap-1 px-4">
        <Link
          href="/"
          aria-label="Goalpost home"
          className="mr-auto flex items-center gap-2 rounded-md px-2 py-1 font-semibold hover:bg-hover"
        >
          <img src={logo} alt="" className="size-5" />
          Goalpost
        </Link>
        {running > 0 && (
          <Link href="/" className={link}>
            <Status plain kind="working">
              {running} running
            </Status>
          </Link>
        )}
        {waiting > 0 && (
          <Link href="/" className={link}>
            <Status plain kind="needs-you">
              {waiting} {waiting === 1 ? 'needs' : 'need'} you
            </Status>
          </Link>
        )}
        <Button variant="ghost" size="sm" icon={Plus} onClick={() => choose('folder')}>
          New run
        </Button>
        <Link href="/settings" className={link}>
          <Settings size={14} />
          Settings
          {unsaved && <span className="text-warn">(unsaved)</span>}
        </Link>
      </nav>
    </header>
  );
}
