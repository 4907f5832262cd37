import { expect, test } from 'vitest';
import { cutTests } from '../../../../src/main/proof/source/cut-tests.ts';

test('a Go file keeps its helpers, and imports that only a cut test used become blank', async () => {
  const imports = 'import (\n\t"strings"\n\t"testing"\n\tj "encoding/json"\n\t"gopkg.in/yaml.v3"\n)';
  const helper = 'func check(t *testing.T) {}';
  const cut = 'func TestOld(t *testing.T) { strings.Title(j.Valid(yaml.Marshal(1))) }';

  expect(await cutTests('go', `package sums\n${imports}\n${helper}\n${cut}`, ['TestOld'])).toBe(
    `package sums\nimport (\n\t_ "strings"\n\t"testing"\n\t_ "encoding/json"\n\t_ "gopkg.in/yaml.v3"\n)\n${helper}\n`,
  );
});

test('a Rust test goes with its attributes', async () => {
  const source = 'mod tests {#[test]#[should_panic]fn old() {}#[test]fn kept() {}}';

  expect(await cutTests('rust', source, ['old'])).toBe('mod tests {#[test]fn kept() {}}');
});
