import { distance } from 'fastest-levenshtein';
import { z } from 'zod';

export interface SchemaProblem {
  path: readonly PropertyKey[];
  message: string;
}

type Issue = z.core.$ZodIssue;
type Path = SchemaProblem['path'];

const isRecord = (value: unknown): value is Record<PropertyKey, unknown> => typeof value === 'object' && value !== null;

/** Both YAML's `key:` and a strict JSON Schema's `null` mean that the key is absent. */
export function dropNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(dropNulls);
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, inner]) => (inner === null ? [] : [[key, dropNulls(inner)]])),
  );
}

/** The closest of the known names, where it is close enough to be what was meant. */
export function nearMiss(name: string, known: readonly string[]): string | undefined {
  const ranked = known.map((word) => ({ word, edits: distance(name.toLowerCase(), word.toLowerCase()) }));
  const [best] = ranked.sort((a, b) => a.edits - b.edits);
  return best && best.edits <= Math.max(2, name.length / 3) && best.edits < name.length ? best.word : undefined;
}

/** Says in plain words what is wrong with a value, each message naming its place. */
export function schemaProblems(schema: z.ZodType, value: unknown, error: z.ZodError): SchemaProblem[] {
  const explain = (issue: Issue, parent: Path = []): SchemaProblem[] => {
    const path = [...parent, ...issue.path];
    const place = z.core.toDotPath(path);
    const found = path.reduce<unknown>((inner, key) => (isRecord(inner) ? inner[key] : undefined), value);

    if (issue.code === 'unrecognized_keys') {
      const known = keysAt(schema, value, path);
      return issue.keys.map((key) => ({ path: [...path, key], message: unknownKey(key, place, known) }));
    }
    const branch = issue.code === 'invalid_union' && likeliestBranch(issue.errors);
    if (branch) return branch.flatMap((inner) => explain(inner, path));
    const cause = causeOf(issue, found, () => keysAt(schema, value, path));
    return [{ path, message: `${place || 'the top level'}${cause.startsWith(':') ? '' : ' '}${cause}` }];
  };
  return error.issues.flatMap((issue) => explain(issue));
}

function unknownKey(key: string, place: string, known: string[]): string {
  const meant = nearMiss(key, known);
  const hint = meant ? `Did you mean "${meant}"?` : `The keys here are: ${known.join(', ')}.`;
  return `unknown key "${key}"${place && ` in ${place}`}. ${hint}`;
}

/** The one branch of a union whose type fits and which knows the most of the value's keys. */
function likeliestBranch(branches: Issue[][]): Issue[] | undefined {
  const misfit = (issues: Issue[]) =>
    issues.reduce((sum, issue) => {
      if (issue.code === 'unrecognized_keys') return sum + issue.keys.length;
      return issue.code === 'invalid_type' && issue.path.length === 0 ? Infinity : sum;
    }, 0);
  const least = Math.min(...branches.map(misfit));
  const best = branches.filter((issues) => misfit(issues) === least);
  return best.length === 1 ? best[0] : undefined;
}

const TYPE_NAMES: Partial<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a set of keys',
  record: 'a set of keys',
};

function show(value: unknown): string {
  if (isRecord(value)) return Array.isArray(value) ? 'a list' : 'a set of keys';
  if (value === null) return 'empty';
  return typeof value === 'string'
    ? JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}...` : value)
    : `${value}`;
}

function wrongType(types: string[], found: unknown): string {
  const wanted = [...new Set(types.map((type) => TYPE_NAMES[type] ?? type))].join(' or ');
  if (found === undefined) return `is missing; it must be ${wanted}.`;
  if (types.includes('string') && (typeof found === 'boolean' || typeof found === 'number')) {
    return `must be text, but without quotes ${found} is a ${typeof found}. Write "${found}".`;
  }
  const problem = `must be ${wanted}, but is ${show(found)}.`;
  if (!types.includes('array') || typeof found !== 'string') return problem;
  return `${problem} Put it in [ ]${found.includes(' ') ? ', with commas between the entries' : ''}.`;
}

function wrongChoice(choices: readonly unknown[], found: unknown): string {
  const wanted = `${choices.length > 1 ? 'one of ' : ''}${choices.join(', ')}`;
  if (found === undefined) return `is missing; it must be ${wanted}.`;
  const meant = typeof found === 'string' && nearMiss(found, choices.map(String));
  return `must be ${wanted}, but is ${show(found)}.${meant && meant !== found ? ` Did you mean "${meant}"?` : ''}`;
}

function causeOf(issue: Issue, found: unknown, knownKeys: () => string[]): string {
  switch (issue.code) {
    case 'invalid_type':
      return wrongType([issue.expected], found);
    case 'invalid_value':
      return wrongChoice(issue.values, found);
    case 'invalid_union': {
      if ('options' in issue && issue.options) return wrongChoice(issue.options, found);
      const types = issue.errors
        .flat()
        .flatMap((inner) => (inner.code === 'invalid_type' && inner.path.length === 0 ? [inner.expected] : []));
      if (types.length === issue.errors.length) return wrongType(types, found);
      const given = isRecord(found) ? Object.keys(found) : [];
      const known = knownKeys();
      const stranger = given.find((key) => !known.includes(key));
      if (stranger) return `has an ${unknownKey(stranger, '', known)}`;
      return `fits none of its forms: it has ${given.join(', ') || 'no keys'}, which cannot stand like that. The keys here are: ${known.join(', ')}.`;
    }
    case 'too_small':
      if (!issue.message.startsWith('Too small')) break;
      if (issue.origin === 'string' || issue.origin === 'array') return 'must not be empty.';
      return `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}.`;
    case 'too_big':
      return `passes the limit of ${issue.maximum}${{ array: ' entries', string: ' characters' }[issue.origin as string] ?? ''}.`;
  }
  return `: ${issue.message}`;
}

/** The keys that the schema allows at a path. The value chooses among the branches of a tagged union. */
function keysAt(schema: z.core.$ZodType, value: unknown, path: Path): string[] {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) return keysAt(schema.unwrap(), value, path);
  if (schema instanceof z.ZodPipe) return keysAt(schema.out, value, path);
  if (schema instanceof z.ZodUnion) {
    const tag = schema instanceof z.ZodDiscriminatedUnion ? schema.def.discriminator : undefined;
    const fits = (option: z.core.$ZodType) =>
      !tag || (option instanceof z.ZodObject && isRecord(value) && z.safeParse(option.shape[tag], value[tag]).success);
    return [...new Set(schema.options.filter(fits).flatMap((option) => keysAt(option, value, path)))];
  }
  const [key, ...rest] = path;
  if (key === undefined) {
    if (schema instanceof z.ZodObject) return Object.keys(schema.shape);
    return schema instanceof z.ZodRecord && schema.keyType instanceof z.ZodEnum
      ? schema.keyType.options.map(String)
      : [];
  }
  const inner =
    (schema instanceof z.ZodObject && schema.shape[String(key)]) ||
    (schema instanceof z.ZodArray && schema.element) ||
    (schema instanceof z.ZodRecord && schema.valueType);
  return inner ? keysAt(inner, isRecord(value) ? value[key] : undefined, rest) : [];
}
