import type { Report } from '../report.ts';

type ReportedSession = Report['sessions'][number];

export interface RoleSpend extends Pick<ReportedSession, 'role' | 'agent' | 'model' | 'billing' | 'ms' | 'tokens'> {
  sessions: number;
  usd: number;
}

/** One row for each role and agent that played it, so that a fallback's bill stands apart. */
export function spendingByRole(sessions: ReportedSession[]): RoleSpend[] {
  const rows = new Map<string, RoleSpend>();
  for (const { role, agent, model, billing, ms, tokens, usd = 0 } of sessions) {
    const key = JSON.stringify([role, agent, billing]);
    const row = rows.get(key) ?? { role, agent, model, billing, sessions: 0, ms: 0, tokens: 0, usd: 0 };
    rows.set(key, {
      ...row,
      model: [...new Set([...(row.model?.split(', ') ?? []), ...(model ? [model] : [])])].join(', '),
      sessions: row.sessions + 1,
      ms: row.ms + ms,
      tokens: row.tokens + tokens,
      usd: row.usd + usd,
    });
  }
  return [...rows.values()];
}
