import { useState } from 'react';
import { Route, Switch } from 'wouter';
import { useHashLocation } from 'wouter/use-hash-location';
import { pathInRoute } from '../../shared/routes.ts';
import { useDraftStatus } from '../api/use-draft.ts';
import { HomeScreen } from '../features/home/home-screen.tsx';
import { OpenProvider } from '../features/home/opening.tsx';
import { SettingsScreen } from '../features/settings/settings-screen.tsx';
import { OpenScreen } from '../features/wizard/open-screen.tsx';
import { Loading } from '../ui/states.tsx';
import { Boundary } from './boundary.tsx';
import { NotFound } from './not-found.tsx';
import { RunScreen } from './run-screen.tsx';
import { TopBar } from './top-bar.tsx';
import { WindowNotice } from './window-notice.tsx';

function Open({ segment }: { segment: string }) {
  return <OpenScreen key={segment} path={pathInRoute(segment)} />;
}

/** The last route but the settings. It is read from the address, since `useLocation` would decode a folder's name. */
function useRouteBeforeSettings(): string {
  const [route] = useHashLocation();
  const [before, setBefore] = useState('/');
  if (route !== '/settings' && route !== before) setBefore(route);
  return before;
}

function Screen() {
  const back = useRouteBeforeSettings();
  if (!useDraftStatus().loaded) return <Loading />;
  return (
    <Switch>
      <Route path="/" component={HomeScreen} />
      <Route path="/settings">
        <SettingsScreen back={back} />
      </Route>
      <Route path="/open/:segment">{({ segment }) => <Open segment={segment} />}</Route>
      <Route<{ id: string; view?: string }> path="/run/:id/:view?/*?">
        {({ id, view }) => <RunScreen key={id} id={id} view={view} />}
      </Route>
      <Route>
        <NotFound title="There is no such page" />
      </Route>
    </Switch>
  );
}

export function App() {
  return (
    <OpenProvider>
      <div className="flex h-dvh flex-col overflow-hidden">
        <TopBar />
        <main className="flex min-h-0 flex-1 flex-col">
          <WindowNotice />
          <Boundary>
            <Screen />
          </Boundary>
        </main>
      </div>
    </OpenProvider>
  );
}
