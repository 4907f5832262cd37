import { z } from 'zod';
import { gh, isTrusted } from './gh.ts';

const ISSUE = /^(?:#?(\d+)|(https?:\/\/[^\s/]+\/[^\s/]+\/[^\s/]+\/issues\/\d+)\/?(?:[?#]\S*)?)$/;

const issueSchema = z.object({
  title: z.string(),
  body: z.string(),
  url: z.string(),
  comments: z.array(z.object({ body: z.string(), authorAssociation: z.string() })),
});

/** The issue's words, where a goal is nothing but its number or address. */
export async function readIssue(folder: string, goal: string): Promise<{ goal: string; url: string } | undefined> {
  const [, number, address] = ISSUE.exec(goal.trim()) ?? [];
  const name = number ?? address;
  if (!name) return undefined;
  const printed = await gh(folder, ['issue', 'view', name, '--json', 'title,body,url,comments']);
  const { title, body, url, comments } = issueSchema.parse(JSON.parse(printed));
  const said = comments.filter(isTrusted).map((comment) => `A maintainer added: ${comment.body}`);
  const paragraphs = [title, body, ...said].map((text) => text.replaceAll('\r\n', '\n').trim());
  return { goal: paragraphs.filter(Boolean).join('\n\n'), url };
}
