import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openRoute, pathInRoute } from '../../src/shared/routes.ts';

test('any path survives as one segment of a route, also where a router decodes it', () => {
  const paths = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('C:\\é 100%\\~a', '/a/%7E/b?c#d', '~7E'));
  fc.assert(
    fc.property(paths, (path) => {
      const [, , segment = '', ...rest] = decodeURI(openRoute(path)).split(/[/?#]/);
      expect([pathInRoute(segment), rest]).toEqual([path, []]);
    }),
    { seed: 1 },
  );
});
