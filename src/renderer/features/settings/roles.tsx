import { BUILT_IN_AGENTS, type Config, EXTENSIONS, ROLES, type Role } from '../../../shared/config.ts';
import { capitalize } from '../../../shared/format.ts';
import { joinFacts } from '../../../shared/words/evidence.ts';
import { Amount, Choice, Lines, Picks, Text } from '../../ui/form/bound.tsx';
import { type Path, useField } from '../../ui/form/form.ts';
import { Disclosure, Rows, Section } from '../../ui/layout.tsx';
import { Status } from '../../ui/status.tsx';

const JOBS: Record<Role | 'default', string> = {
  default: 'For every role that sets nothing',
  scout: 'Maps the project',
  planner: 'Asks the questions and writes the plan',
  examiner: 'Writes hidden checks',
  worker: 'Builds a task',
  critical: 'Builds a task that is marked critical',
  reviewer: 'Reviews each change',
  judge: 'Rules on disputes and on the result',
};
const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'];

function AgentFields({ at, agents, fallback }: { at: Path; agents: string[]; fallback?: boolean }) {
  // An agent may know efforts that are not listed here.
  const efforts = new Set([...EFFORTS, useField<string>([...at, 'effort']).value ?? 'low']);
  const named = (name: string) => (fallback ? `Fallback ${name}` : capitalize(name));
  const options = (none: string, names: Iterable<string>): [string, string][] => [
    ['', none],
    ...Array.from(names, (name): [string, string] => [name, name]),
  ];
  return (
    <div className="grid grid-cols-3 gap-3">
      <Choice
        at={[...at, 'agent']}
        label={named('agent')}
        options={options(fallback ? 'None' : 'Automatic', agents)}
        hint={fallback && 'Takes over at a usage limit.'}
      />
      <Text at={[...at, 'model']} label={named('model')} placeholder="Automatic" />
      <Choice at={[...at, 'effort']} label={named('effort')} options={options('Automatic', efforts)} />
    </div>
  );
}

function RoleRow({ role, agents }: { role: Role | 'default'; agents: string[] }) {
  const at = ['roles', role];
  const { value = {}, error } = useField<NonNullable<Config['roles']['default']>>(at);
  const summary = (
    <div className="flex items-center gap-3">
      <span className="w-20 font-medium">{capitalize(role)}</span>
      <span className="flex-1 text-muted">{JOBS[role]}</span>
      {error && <Status kind="bad">Needs fixing</Status>}
      {joinFacts(value.agent, value.model, value.effort) || <span className="text-muted">Automatic</span>}
    </div>
  );
  return (
    <li aria-label={capitalize(role)}>
      <Disclosure row summary={summary}>
        <AgentFields at={at} agents={agents} />
        <AgentFields at={[...at, 'fallback']} agents={agents} fallback />
        <div className="grid grid-cols-3 gap-3">
          <Amount at={[...at, 'minutes']} label="Minutes for one session" placeholder="Automatic" />
          <Lines
            at={[...at, 'mcp']}
            label="MCP servers that it may use"
            placeholder="None"
            hint="One name a line."
            className="col-span-2"
            optional
          />
        </div>
        <Picks
          at={[...at, 'extensions']}
          label="May also load your"
          options={EXTENSIONS.map((name) => [name, capitalize(name)])}
          optional
        />
      </Disclosure>
    </li>
  );
}

export function Roles({ config }: { config: Partial<Config> }) {
  const agents = [...new Set([...BUILT_IN_AGENTS, ...Object.keys(config.agents ?? {})])];
  return (
    <Section title="Roles" hint="Left on automatic, Goalpost picks from the agents that are signed in.">
      <Rows>
        {(['default', ...ROLES] as const).map((role) => (
          <RoleRow key={role} role={role} agents={agents} />
        ))}
      </Rows>
    </Section>
  );
}
