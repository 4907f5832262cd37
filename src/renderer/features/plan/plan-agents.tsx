import { type Cast, type Casting, ROLES } from '../../../shared/config.ts';
import { capitalize } from '../../../shared/format.ts';
import { joinFacts } from '../../../shared/words/evidence.ts';
import { describeAgent, PAYER_WORDS } from '../../../shared/words/sessions.ts';
import { Rows, Section } from '../../ui/layout.tsx';
import { StatusIcon } from '../../ui/status.tsx';

function describeCasting(casting: Casting) {
  const { effort, mcp, extensions = [], fallback } = casting;
  return {
    agent: joinFacts(describeAgent(casting), effort),
    fallback: fallback && `At a usage limit: ${describeAgent(fallback)}`,
    allowed: [
      mcp.length ? `MCP servers: ${mcp.join(', ')}` : [],
      extensions.length ? `With your ${extensions.join(', ')}` : [],
    ].flat(),
  };
}

/** One line for each agent that may take part, fallbacks included. */
export function WhoPays({ cast }: { cast: Cast }) {
  const castings = [...Object.values(cast.roles), ...cast.tasks.map(([, casting]) => casting)];
  const lines = castings
    .flatMap((casting) => (casting.fallback ? [casting, casting.fallback] : casting))
    .map(({ agent, billing }) => `${PAYER_WORDS[billing]}, for ${agent}`);
  return [...new Set(lines)].map((line) => <p key={line}>{line}</p>);
}

/** Roles that are played alike share a row. */
export function PlanAgents({ cast }: { cast: Cast }) {
  const parts = [
    ...ROLES.map((name) => ({ name, ...describeCasting(cast.roles[name]) })),
    ...cast.tasks.map(([task, casting]) => ({ name: `task ${task}`, ...describeCasting(casting) })),
  ];
  const groups = Map.groupBy(parts, ({ agent, fallback, allowed }) => JSON.stringify([agent, fallback, allowed]));
  return (
    <Section title="Agents">
      <Rows>
        {[...groups].map(([key, group]) => (
          <li key={key} className="px-4 py-2">
            <p>{group[0]?.agent}</p>
            <p className="text-muted text-xs">
              {groups.size === 1 ? 'Every role' : capitalize(group.map(({ name }) => name).join(', '))}
            </p>
            <p className="text-muted text-xs">{group[0]?.fallback}</p>
            {group[0]?.allowed.map((line) => (
              <p key={line} className="mt-0.5 flex gap-1 text-warn text-xs">
                <StatusIcon kind="warning" size={13} className="mt-0.5" />
                <span className="min-w-0">{line}</span>
              </p>
            ))}
          </li>
        ))}
      </Rows>
    </Section>
  );
}
