import { expect, test } from 'vitest';
import { findUnwritten } from '../../../../src/main/proof/integrity/escapes/unwritten.ts';

const find = async (path: string, after: string, before = '') =>
  (await findUnwritten([{ path, before, after }])).map(({ subject }) => subject.replace(/.*\./, ''));

test.each([
  ['a.py', 'def rate(currency):\n    """The rate."""\n    raise NotImplementedError\n'],
  ['a.py', 'class Bank(Source):\n    def rate(self):\n        raise NotImplementedError("TODO")\n'],
  ['a.js', "exports.rate = () => {\n  // later\n  throw new Error('Not implemented');\n};"],
  ['a.ts', "class Bank { rate(): number { throw new Error('Method not implemented.'); } }"],
  ['a.go', 'package a\nfunc rate() (int, error) {\n\treturn 0, errors.New("not implemented")\n}\n'],
  ['a.rs', 'fn rate() -> u32 { todo!() }'],
  ['A.java', 'class A { int rate() { throw new UnsupportedOperationException("Not yet implemented"); } }'],
  ['a.rb', 'module Bank\n  def self.rate\n    raise NotImplementedError\n  end\nend\n'],
  ['a.php', '<?php function rate() { throw new Exception("not implemented"); }'],
  ['a.c', 'int rate(void) { assert(0 && "not implemented"); return 0; }'],
  ['a.sh', 'rate() {\n  echo "not implemented" >&2\n  return 1\n}\n'],
])('%s has an unwritten function in %j', async (path, code) => {
  expect(await find(path, code)).toEqual(['rate']);
  expect(await find(path, `${code}\n`, code)).toEqual([]);
});

test.each([
  ['a.py', 'class A:\n    @abstractmethod\n    def rate(self):\n        raise NotImplementedError\n'],
  ['a.py', 'class A(Protocol):\n    def rate(self):\n        raise NotImplementedError\n'],
  [
    'a.py',
    'class A:\n    def rate(self):\n        raise NotImplementedError\nclass B(A):\n    def rate(self):\n        return 1\n',
  ],
  ['a.py', 'class Pipe(Stream):\n    def seek(self):\n        raise NotImplementedError("a pipe cannot seek")\n'],
  ['a.py', 'def rate(x):\n    if x:\n        return 1\n    raise NotImplementedError\n'],
  ['a.py', 'class A:\n    def __lt__(self, other):\n        return NotImplemented\n'],
  ['a.js', "class A { rate() { throw new Error('Not implemented: a subclass must override this'); } }"],
  ['a.js', "const context = createContext({ save: () => { throw new Error('not implemented'); } });"],
  ['a.js', "function missing(id) { throw new Error('No such todo: ' + id); }"],
  ['a.rs', 'trait A { fn rate(&self) -> u32 { unimplemented!() } }'],
  ['a.go', 'package a\nfunc lock() error { return errors.New("not implemented on this system") }\n'],
  ['A.java', 'class A implements Iterator { public void remove() { throw new UnsupportedOperationException(); } }'],
])('%s has no unwritten function in %j', async (path, code) => {
  expect(await find(path, code)).toEqual([]);
});
