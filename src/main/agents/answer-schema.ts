import { z } from 'zod';
import { answerSchemas } from '../../shared/answers.ts';
import type { AgentRole } from '../../shared/config.ts';

type JsonSchema = z.core.JSONSchema.JSONSchema;

function oncePerRole(make: (role: AgentRole) => unknown): (role: AgentRole) => string {
  const made = new Map<AgentRole, string>();
  return (role) => {
    const json = made.get(role) ?? JSON.stringify(make(role));
    made.set(role, json);
    return json;
  };
}

const derive = (role: AgentRole): JsonSchema => z.toJSONSchema(answerSchemas[role], { target: 'draft-7', io: 'input' });

/** The JSON Schema of a role's answer, with optional keys left optional. */
export const lenientSchema = oncePerRole(derive);

/** The same for OpenAI's strict mode: every key is required, and null stands for an absent one. */
export const strictSchema = oncePerRole((role) => toStrict(derive(role)));

/** Keeps only the keywords that strict mode knows. Goalpost's own validation holds the rest. */
function toStrict(schema: z.core.JSONSchema._JSONSchema): JsonSchema {
  if (typeof schema === 'boolean') throw new Error('A strict schema cannot hold a free-form value.');
  const { type, description, properties, required = [], items } = schema;
  const branches = schema.anyOf ?? schema.oneOf;
  if (branches) return { description, anyOf: branches.map(toStrict) };
  if (properties) {
    const strict = Object.entries(properties).map(([key, inner]) => {
      const value = toStrict(inner);
      return [key, required.includes(key) ? value : orNull(value)];
    });
    const shape = { properties: Object.fromEntries(strict), required: Object.keys(properties) };
    return { type, description, ...shape, additionalProperties: false };
  }
  if (items && !Array.isArray(items)) return { type, description, items: toStrict(items) };
  return { type, description, enum: schema.const === undefined ? schema.enum : [schema.const] };
}

const orNull = ({ description, ...schema }: JsonSchema): JsonSchema => ({
  description,
  anyOf: [...(schema.anyOf ?? [schema]), { type: 'null' }],
});
