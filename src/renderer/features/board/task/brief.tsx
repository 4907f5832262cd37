import type { Task } from '../../../../shared/plan.ts';
import { Facts } from '../../../ui/layout.tsx';
import { Markdown } from '../../../ui/markdown.tsx';

export function Brief({ definition }: { definition: Task }) {
  const { brief, files, proves, needs, changes_tests, stop_if } = definition;
  return (
    <>
      <Markdown>{brief}</Markdown>
      <Facts
        items={[
          ['May change', files.join(', ')],
          ['Must prove', proves.join(', ')],
          ['Comes after', needs.join(', ')],
          ['May change the tests', changes_tests.join(', ')],
          ['Stops if', stop_if.join('; ')],
        ]}
      />
    </>
  );
}
