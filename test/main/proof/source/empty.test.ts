import { stripTypeScriptTypes } from 'node:module';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { emptyChangedFunctions } from '../../../../src/main/proof/source/empty.ts';

async function load(after: string, before?: string, path = 'a.js') {
  const emptied = await emptyChangedFunctions(path, before, after);
  if (emptied.outcome !== 'emptied') throw new Error(emptied.outcome);
  const exports: Record<string, (...args: unknown[]) => unknown> = {};
  runInNewContext(stripTypeScriptTypes(emptied.text), { exports });
  return { exports, functions: emptied.functions };
}

test('new and changed functions do nothing, and reformatted ones still work', async () => {
  const before = 'exports.same = x => "é" + x\nexports.changed = function () { return 1; }';
  const after =
    "// 😀\r\nexports.same = (x) => 'é' + x;\r\nexports.changed = function () { return 2; };\r\nexports.added = () => ({ a: 1 });";
  const { exports, functions } = await load(after, before);
  expect(functions).toEqual(['changed', 'added']);
  expect([exports.same?.(1), exports.changed?.(), exports.added?.()]).toEqual(['é1', undefined, undefined]);
});

test('what runs at load is spared, so that importing still works', async () => {
  const { exports, functions } = await load(`(function (factory) { factory(exports); })(function (api) {
    function table() { return { size: 1 }; }
    const { size } = table();
    api.size = () => size;
  });`);
  expect(functions).toEqual(['size']);
  expect(exports.size?.()).toBeUndefined();
});

test('a function that only an in-source test calls is emptied, and the test is not', async () => {
  const source = "export const two = () => 2;\nif (import.meta.vitest) { it('is two', () => expect(two()).toBe(2)); }";
  expect(await emptyChangedFunctions('a.js', undefined, source)).toMatchObject({ functions: ['two'] });
});

test('classes and types survive', async () => {
  const source = `class Base {}
    class Box extends Base { size?: number; constructor(size: number) { super(); this.size = size; } set big(v: boolean) { this.size = 9; } }
    exports.make = (): number | undefined => new Box(1).size;`;
  const { exports, functions } = await load(
    source,
    'exports.make = (): number | undefined => new Box(1).size;',
    'a.ts',
  );
  expect(functions).toEqual(['Box.constructor', 'Box.big']);
  expect(exports.make?.()).toBeUndefined();
});

test('it says when there is nothing to empty, or no parser', async () => {
  expect(await emptyChangedFunctions('a.js', 'const a = 1;', 'const a = 2;')).toEqual({ outcome: 'nothing-to-empty' });
  expect(await emptyChangedFunctions('a.rs', '', '#[cfg(test)] mod t { fn helper() {} }')).toEqual({
    outcome: 'nothing-to-empty',
  });
  expect(await emptyChangedFunctions('a.cob', undefined, 'STOP RUN.')).toEqual({ outcome: 'unknown-language' });
});
