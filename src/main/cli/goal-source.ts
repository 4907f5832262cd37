import { basename } from 'node:path';
import type { Source } from '../../shared/planning/events.ts';
import { Refusal } from '../../shared/refusal.ts';
import { readInput, readNamedText } from '../planning/inputs.ts';

export interface GoalFlags {
  brief?: string;
  attach?: string[];
}

/** A goal that is to be planned, with the files that the user gave beside it. */
export function goalSource({ brief: briefFile, attach = [] }: GoalFlags): Source {
  const brief = briefFile && readNamedText(briefFile, 'brief');
  const names = attach.map((file) => basename(file));
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice) throw new Refusal(`Two attachments are called ${twice}.`, 'Rename one of them.');
  return { kind: 'goal', brief, attachments: attach.map((file) => readInput(`attachments/${basename(file)}`, file)) };
}
