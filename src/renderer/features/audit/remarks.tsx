import type { Report } from '../../../shared/report.ts';
import { remarksOf } from '../../../shared/words/remarks.ts';
import { Command } from '../../ui/code.tsx';
import { Disclosure, Rows, Section } from '../../ui/layout.tsx';
import { PagedRows } from '../../ui/paged.tsx';
import { Sentence } from '../../ui/sentence.tsx';

export function AfterSteps({ after }: Pick<Report, 'after'>) {
  if (after.length === 0) return null;
  return (
    <Section title="Left for you to do" hint="Goalpost takes no outward step itself.">
      <PagedRows items={after} className="flex flex-col gap-1.5 px-3 py-2.5">
        {({ title, command }) => (
          <>
            {title}
            {command && <Command>{command}</Command>}
          </>
        )}
      </PagedRows>
    </Section>
  );
}

export function Remarks({ report }: { report: Report }) {
  const groups = remarksOf(report);
  if (groups.length === 0) return null;
  return (
    <Section title="Worth knowing" hint="For a closer look before you apply.">
      <Rows>
        {groups.map(({ title, entries }) => (
          <li key={title}>
            <Disclosure
              row
              summary={
                <>
                  {title} <span className="ml-1 text-muted tabular-nums">{entries.length}</span>
                </>
              }
            >
              <ul className="flex flex-col gap-2">
                {entries.map(({ text, detail }, index) => (
                  // biome-ignore lint/suspicious/noArrayIndexKey: a remark may come twice
                  <li key={index}>
                    <Sentence>{text}</Sentence>
                    <p className="text-muted text-xs">{detail}</p>
                  </li>
                ))}
              </ul>
            </Disclosure>
          </li>
        ))}
      </Rows>
    </Section>
  );
}
