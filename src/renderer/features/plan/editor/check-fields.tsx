import type { ReactNode } from 'react';
import { type Check, type CheckKind, checkSchema, isMachineCheck } from '../../../../shared/checks.ts';
import { SelectField } from '../../../ui/fields.tsx';
import { Amount, Choice, Flag, Lines, Text } from '../../../ui/form/bound.tsx';
import { type Path, useField } from '../../../ui/form/form.ts';
import { CHECK_KINDS } from '../check-words.ts';
import { BrowserSteps } from './browser-steps.tsx';
import { MoreOptions } from './entry-row.tsx';
import { FileList } from './file-list.tsx';

const BLANKS: Record<CheckKind, object> = {
  command: {},
  metric: { better: 'lower' },
  browser: { steps: [{ goto: '/' }] },
  checklist: {},
  judge: {},
  manual: {},
};

const command = { mono: true, rows: 1 };
const render = (at: Path) => (
  <Text at={[...at, 'render']} label="Command that makes what the judge looks at" placeholder="None" {...command} />
);
const serve = (at: Path) => (
  <Text at={[...at, 'serve']} label="Command that starts the server" hint="It must listen on $PORT." {...command} />
);

const FIELDS: Record<CheckKind, (at: Path) => ReactNode> = {
  command: (at) => <Text at={[...at, 'run']} label="Command" hint="It passes when it exits with 0." {...command} />,
  metric: (at) => (
    <>
      <Text at={[...at, 'run']} label="Command" hint="The value is the last number that it prints." {...command} />
      <div className="grid grid-cols-3 gap-3">
        <Choice
          at={[...at, 'better']}
          label="Better is"
          options={[
            ['lower', 'Lower'],
            ['higher', 'Higher'],
          ]}
        />
        <Amount at={[...at, 'improve_by']} label="Improve by, in percent" />
        <Amount at={[...at, 'target']} label="Or reach this value" />
      </div>
      <Text at={[...at, 'extract']} label="Regular expression that captures the value" placeholder="None" mono />
    </>
  ),
  browser: (at) => (
    <>
      {serve(at)}
      <BrowserSteps at={[...at, 'steps']} />
      <Text at={[...at, 'reference']} label="Image that the page should look like" placeholder="None" mono />
    </>
  ),
  checklist: (at) => (
    <>
      <Text at={[...at, 'file']} label="Checklist file" hint="Each “- [ ]” line is judged on its own." mono />
      {render(at)}
    </>
  ),
  judge: render,
  manual: (at) => (
    <>
      <Lines at={[...at, 'steps']} label="What you should try" hint="One step a line." optional />
      {serve(at)}
    </>
  ),
};

/** What every check, and a gate that is only a command, may set. */
export function CheckOptions({ at, children }: { at: Path; children?: ReactNode }) {
  return (
    <MoreOptions at={at} keys={['quick', 'timeout', 'apparatus', 'token', 'repeat']}>
      <div className="grid grid-cols-[2fr_1fr] gap-3">
        <Text at={[...at, 'quick']} label="Quicker command for attempts and landings" placeholder="None" {...command} />
        <Amount at={[...at, 'timeout']} label="Time limit in seconds" placeholder="Automatic" />
      </div>
      <Lines at={[...at, 'apparatus']} label="Files that do the measuring" placeholder="Automatic" mono optional />
      <Flag at={[...at, 'alone']} label="Run it alone, with no other check beside it" />
      {children}
    </MoreOptions>
  );
}

export function CheckFields({ at }: { at: Path }) {
  const { value: check, set } = useField<Check>(at);
  if (!check) return null;
  const change = (kind: CheckKind) => {
    const { shape = {} } = checkSchema.options.find((option) => option.shape.kind.value === kind) ?? {};
    // Two kinds have `steps`, each of its own sort.
    const shared = Object.entries(check).filter(([key]) => key in shape && key !== 'steps');
    set({ ...BLANKS[kind], ...Object.fromEntries(shared), kind } as Check);
  };
  return (
    <>
      <SelectField
        label="How it is checked"
        value={check.kind}
        options={Object.entries(CHECK_KINDS)}
        onChange={(kind) => change(kind as CheckKind)}
      />
      {FIELDS[check.kind](at)}
      {isMachineCheck(check) && (
        <fieldset className="flex min-w-0 flex-col gap-2">
          <legend className="mb-1 text-xs">
            <span className="mr-1 font-medium">Hidden files</span>{' '}
            <span className="text-muted">The check gets these, and workers never see them.</span>
          </legend>
          <FileList at={[...at, 'hidden']} hidden />
        </fieldset>
      )}
      <CheckOptions at={at}>
        {isMachineCheck(check) && (
          <div className="grid grid-cols-[2fr_1fr] gap-3">
            <Text
              at={[...at, 'token']}
              label="Text that its hidden files must print at their end"
              placeholder="None"
              mono
            />
            <Amount at={[...at, 'repeat']} label="Runs that must all pass" placeholder="1" />
          </div>
        )}
      </CheckOptions>
    </>
  );
}
