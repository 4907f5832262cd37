import { SelectField } from '../../../ui/fields.tsx';
import { Text } from '../../../ui/form/bound.tsx';
import { type Path, useField } from '../../../ui/form/form.ts';
import { List } from '../../../ui/form/list.tsx';

const ACTIONS = [
  { key: 'goto', label: 'Go to', example: '/signup' },
  { key: 'click', label: 'Click', example: 'Text of a button or link' },
  { key: 'type', label: 'Type', example: 'Text', place: 'into' },
  { key: 'choose', label: 'Choose', example: 'Option', place: 'in' },
  { key: 'press', label: 'Press', example: 'Enter' },
  { key: 'see', label: 'See', example: 'Text on the page' },
  { key: 'not_see', label: 'Do not see', example: 'Text on the page' },
  { key: 'viewport', label: 'Resize to', example: '390x844' },
];

function Step({ at, number }: { at: Path; number: number }) {
  const { value = {}, set } = useField<Record<string, unknown>>(at);
  const action = ACTIONS.find(({ key }) => key in value);
  if (!action) return null;
  const change = (key: string) => {
    const place = ACTIONS.find((other) => other.key === key)?.place;
    set({ [key]: value[action.key], ...(place && { [place]: '' }), timeout: value.timeout });
  };
  const text = { hideLabel: true, keepEmpty: true, className: 'flex-1' };
  return (
    <div className="flex items-start gap-2">
      <SelectField
        label={`Action of step ${number}`}
        hideLabel
        className="w-32"
        value={action.key}
        options={ACTIONS.map(({ key, label }) => [key, label])}
        onChange={change}
      />
      <Text at={[...at, action.key]} label={`Value of step ${number}`} placeholder={action.example} {...text} />
      {action.place && (
        <>
          <span className="pt-1.5 text-muted">{action.place}</span>
          <Text at={[...at, action.place]} label={`Field of step ${number}`} placeholder="A field’s label" {...text} />
        </>
      )}
    </div>
  );
}

export function BrowserSteps({ at }: { at: Path }) {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium text-xs">Steps</legend>
      <List at={at} noun="step" blank={{ click: '' }}>
        {(step, index) => <Step at={step} number={index + 1} />}
      </List>
    </fieldset>
  );
}
