import { applySplices, fieldText, findKinds, fingerprint, isKind, parseSource, replace } from '../../source/syntax.ts';

const squeeze = (fragments: string[]) =>
  fragments.map((text) => text.replace(/<version>.*?<\/version>|\s+/g, '')).join();

const POM_PARTS = [
  {
    parent: '<plugins>',
    pattern:
      /<plugin>(?:(?!<\/plugin>)[\s\S])*?<artifactId>[\w-]*(?:surefire|failsafe|jacoco|checkstyle|pmd|spotbugs)[\s\S]*?<\/plugin>/g,
  },
  {
    parent: '<properties>',
    pattern:
      /<(skipTests|skipITs|test|groups|excludedGroups|(?:maven\.test|surefire|jacoco|checkstyle)\.(?!version)[\w.]+)>[^<]*<\/\1>/g,
  },
  { parent: '<build>', pattern: /<testSourceDirectory>[^<]*<\/testSourceDirectory>/g },
];

export function restorePom(before: string, after: string): string | undefined {
  let restored = after;
  for (const { parent, pattern } of POM_PARTS) {
    // A setting inside a plugin is restored with it.
    const outsidePlugins = (text: string) =>
      parent === '<plugins>' ? text : text.replace(/<plugin>[\s\S]*?<\/plugin>/g, '');
    const old = [...(outsidePlugins(before).match(pattern) ?? [])];
    const now = [...(outsidePlugins(restored).match(pattern) ?? [])];
    if (squeeze(old) === squeeze(now)) continue;
    for (const fragment of now) restored = restored.replace(fragment, () => old.shift() ?? '');
    if (old.length > 0 && !restored.includes(parent)) return before;
    restored = restored.replace(parent, () => parent + old.join(''));
  }
  return restored === after ? undefined : restored;
}

const GRADLE_TEST_SETTINGS =
  /^(?:(?:tasks\.)?(?:test|jacocoTest\w+)|tasks\.(?:named|withType|getByName)\W+(?:Test\W+)?[tT]est\b[^{\n]*?)(?:\s*\{(?:.*\}[ \t]*$|[\s\S]*?^\})|\..*)/gm;

export function restoreGradle(before: string, after: string): string | undefined {
  const old = before.match(GRADLE_TEST_SETTINGS) ?? [];
  if (!before || squeeze(old) === squeeze(after.match(GRADLE_TEST_SETTINGS) ?? [])) return undefined;
  return [after.replace(GRADLE_TEST_SETTINGS, ''), ...old, ''].join('\n');
}

async function findTestOptions(text: string) {
  const members = findKinds(await parseSource('typescript', text), ['pair', 'shorthand_property_identifier']);
  return members.find((node) => {
    const key = (fieldText(node, 'key') || node.text()).replace(/['"]/g, '');
    return key === 'test' && !isKind(node.field('value'), /regex/);
  });
}

/** Of Vite's configuration only `test` is Vitest's; plugins and aliases build the product. */
export async function restoreViteConfig(before: string, after: string): Promise<string | undefined> {
  const [old, now] = await Promise.all([findTestOptions(before), findTestOptions(after)]);
  if (!now) return old && before;
  if (old && fingerprint([old]) === fingerprint([now])) return undefined;
  return applySplices(after, [replace(now, old?.text() ?? 'test: {}')]);
}
