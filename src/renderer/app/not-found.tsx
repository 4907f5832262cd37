import { SearchX } from 'lucide-react';
import { Link } from 'wouter';
import { buttonClass } from '../ui/button.tsx';
import { Empty } from '../ui/states.tsx';

export function NotFound({ title, children }: { title: string; children?: string }) {
  const home = (
    <Link href="/" className={buttonClass()}>
      Go home
    </Link>
  );
  return (
    <Empty icon={SearchX} title={title} action={home}>
      {children}
    </Empty>
  );
}
