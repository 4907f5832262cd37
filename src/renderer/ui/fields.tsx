import { clsx } from 'clsx';
import { ChevronDown } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId } from 'react';

const CONTROL =
  'w-full min-w-0 rounded-md border border-line-strong/80 bg-surface px-2.5 font-normal -outline-offset-1 placeholder:text-muted/80 disabled:opacity-60 aria-invalid:border-bad aria-invalid:outline-bad';

interface Labelled {
  label: string;
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean;
  hint?: ReactNode;
  error?: string;
  /** For commands, paths and globs. */
  mono?: boolean;
  className?: string;
}

type Wiring = Pick<ComponentProps<'input'>, 'id' | 'className' | 'aria-invalid' | 'aria-describedby' | 'spellCheck'>;

function Field({ control, ...field }: Labelled & { control(wiring: Wiring): ReactNode }) {
  const id = useId();
  const note = field.error ?? field.hint;
  return (
    <div className={clsx('flex min-w-0 flex-col gap-1', field.className)}>
      <label htmlFor={id} className={field.hideLabel ? 'sr-only' : 'font-medium text-xs'}>
        {field.label}
      </label>
      {control({
        id,
        className: clsx(CONTROL, field.mono && 'font-mono text-xs leading-5'),
        spellCheck: field.mono ? false : undefined,
        'aria-invalid': Boolean(field.error),
        'aria-describedby': note ? `${id}-note` : undefined,
      })}
      {note && (
        <p id={`${id}-note`} className={clsx('text-xs', field.error ? 'text-bad' : 'text-muted')}>
          {note}
        </p>
      )}
    </div>
  );
}

type Props<Tag extends 'input' | 'textarea' | 'select'> = Labelled &
  Omit<ComponentProps<Tag>, 'onChange'> & { onChange(value: string): void };

function split<Rest extends Labelled>({ label, hideLabel, hint, error, mono, className, ...rest }: Rest) {
  return [{ label, hideLabel, hint, error, mono, className }, rest] as const;
}

export function TextField({ onChange, ...props }: Props<'input'>) {
  const [field, rest] = split(props);
  const control = (wiring: Wiring) => (
    <input {...wiring} className={clsx(wiring.className, 'h-8')} onChange={(e) => onChange(e.target.value)} {...rest} />
  );
  return <Field {...field} control={control} />;
}

/** Grows with its text. Ctrl+Enter or ⌘+Enter submits its form. */
export function TextArea({ onChange, rows = 3, ...props }: Props<'textarea'>) {
  const [field, rest] = split(props);
  const control = (wiring: Wiring) => (
    <textarea
      {...wiring}
      className={clsx(wiring.className, 'field-sizing-content max-h-[60vh] resize-none py-1.25')}
      style={{ minHeight: `calc(${rows}lh + 12px)` }}
      onChange={(event) => onChange(event.target.value)}
      onKeyDown={(event) => {
        if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
      }}
      {...rest}
    />
  );
  return <Field {...field} control={control} />;
}

export function SelectField({ onChange, options, ...props }: Props<'select'> & { options: [string, string][] }) {
  const [field, rest] = split(props);
  const control = (wiring: Wiring) => (
    <div className="relative">
      <select
        {...wiring}
        className={clsx(wiring.className, 'h-8 appearance-none pr-7')}
        onChange={(e) => onChange(e.target.value)}
        {...rest}
      >
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
      <ChevronDown size={14} className="pointer-events-none absolute top-2.25 right-2 text-muted" />
    </div>
  );
  return <Field {...field} control={control} />;
}

export function CheckboxGroup({ label, error, children }: Pick<Labelled, 'label' | 'error'> & { children: ReactNode }) {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium text-xs">{label}</legend>
      <div className="-m-0.5 flex max-h-44 flex-col gap-1 overflow-y-auto p-0.5">{children}</div>
      {error && <p className="text-bad text-xs">{error}</p>}
    </fieldset>
  );
}

interface CheckboxProps {
  label: ReactNode;
  hint?: ReactNode;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Checkbox({ label, hint, checked, onChange }: CheckboxProps) {
  return (
    <label className="flex items-start gap-2">
      <input
        type="checkbox"
        className="mt-0.75 size-3.5 shrink-0"
        checked={checked}
        onChange={(event) => onChange(event.target.checked)}
      />
      <span className="min-w-0">
        {label}
        {hint && <span className="block text-muted text-xs">{hint}</span>}
      </span>
    </label>
  );
}
