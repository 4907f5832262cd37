import { z } from 'zod';

export const text = z.string().trim().min(1);
export const globs = z.array(text);

/** Sealed files are laid into checkouts, so their paths must stay inside one. */
export const relativePath = text.refine(
  (path) => !/^([\\/]|[a-z]:)/i.test(path) && !path.split(/[\\/]/).some((part) => /^(\.\.|\.git)$/i.test(part)),
  'must be a path inside the project, with no ".." or ".git" in it',
);

export const checkOptions = {
  quick: text.optional().describe('Stands in at attempts and landings'),
  timeout: z.number().positive().optional().describe('Time limit in seconds'),
  alone: z.boolean().optional().describe('No other check runs beside it'),
  apparatus: globs.optional().describe('What counts as measuring'),
};

export const hiddenFilesSchema = z.array(z.strictObject({ path: relativePath, text: z.string() }));

const runOptions = {
  ...checkOptions,
  hidden: hiddenFilesSchema.optional().describe("Laid into the checker's checkout only"),
  token: text.optional().describe("Marks a hidden check as the examiner's: it must print this"),
  repeat: z.int().min(1).max(1000).optional().describe('Passes only if all of this many runs do'),
};

// People leave numbers unquoted, as in `see: 404`.
const visibleText = z.union([z.string(), z.number()]);
const step = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.strictObject({ ...shape, timeout: z.number().positive().optional() });

const browserStepSchema = z.union([
  step({ goto: text }),
  step({ click: visibleText }),
  step({ type: visibleText, into: visibleText }),
  step({ choose: visibleText, in: visibleText }),
  step({ press: visibleText }),
  step({ see: visibleText }),
  step({ not_see: visibleText }),
  step({ viewport: z.string().regex(/^\d+\s*x\s*\d+$/, 'must be WIDTHxHEIGHT, such as 390x844') }),
]);

export const checkSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('command'), run: text, ...runOptions }),
  z.strictObject({
    kind: z.literal('metric'),
    run: text,
    better: z.enum(['lower', 'higher']),
    improve_by: z.number().positive().optional().describe('Percent against the baseline'),
    target: z.number().optional(),
    extract: text.optional().describe('A regular expression that captures the value and, optionally, its unit'),
    ...runOptions,
  }),
  z.strictObject({
    kind: z.literal('browser'),
    serve: text,
    steps: z.array(browserStepSchema).min(1),
    reference: relativePath.optional(),
    ...runOptions,
  }),
  z.strictObject({ kind: z.literal('checklist'), file: relativePath, render: text.optional(), ...checkOptions }),
  z.strictObject({ kind: z.literal('judge'), render: text.optional(), ...checkOptions }),
  z.strictObject({
    kind: z.literal('manual'),
    steps: z.array(text).optional().describe('Exactly what the person should try'),
    serve: text.optional().describe('Starts what they should try, on $PORT'),
    ...checkOptions,
  }),
]);

export type Check = z.infer<typeof checkSchema>;
export type CheckKind = Check['kind'];
export type CheckOf<Kind extends CheckKind> = Extract<Check, { kind: Kind }>;
export type BrowserStep = z.infer<typeof browserStepSchema>;

export const isHidden = (check: Check): boolean => 'hidden' in check && Boolean(check.hidden?.length);

export const isMachineCheck = (check: Check): check is CheckOf<'command' | 'metric' | 'browser'> =>
  check.kind === 'command' || check.kind === 'metric' || check.kind === 'browser';

/** The full command that a check runs, where it has one. */
export function commandOf(check: Check): string | undefined {
  if (check.kind === 'command' || check.kind === 'metric') return check.run;
  return check.kind === 'browser' || check.kind === 'manual' ? check.serve : check.render;
}
