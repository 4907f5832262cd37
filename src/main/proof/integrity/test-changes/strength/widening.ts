import type { Asserting } from '../../../source/types.ts';

const WILDCARD = /expect\.any(thing)?\(|(\w+\.)*\bANY\b|\b(anything|any_args)\b|(?<=\b[A-Z]\w*\(([^()]*,)?)_(?=[,)])/g;
const STARTS_WITH_WILDCARD = new RegExp(`^(${WILDCARD.source})`);
/** A pattern's variable takes any value too. */
const BINDS_A_NAME = /^[a-z_]\w*[,)]/;
const CHAIN = /^(expect|assertThat|is_expected)\b.*[)}]$/;

/** The assertions and the arms of a `match`, without white space. */
function checksOf({ node, assertionNodes }: Asserting): Set<string> {
  const arms = node.text().match(/^.*=>/gm) ?? [];
  return new Set([...assertionNodes.map((each) => each.text()), ...arms].map((text) => text.replace(/\s/g, '')));
}

const putsWildcard = (old: string, now: string) =>
  [...now.matchAll(WILDCARD)].some(({ 0: wildcard, index }) => {
    const replaced = old.slice(index);
    const wasWild = STARTS_WITH_WILDCARD.test(replaced) || (wildcard === '_' && BINDS_A_NAME.test(replaced));
    return index > 0 && old.startsWith(now.slice(0, index)) && replaced !== '' && !wasWild;
  });

/** Whether a check is as it was up to a point, and from there takes any value, or has lost the rest of its chain. */
export function isWidened(was: Asserting, is: Asserting): boolean {
  const [before, after] = [checksOf(was), checksOf(is)];
  const [gone, added] = [[...before.difference(after)], [...after.difference(before)]];
  // With more checks than before, the rest of a chain may have become one of them.
  const cutsChain = (old: string, now: string) =>
    added.length <= gone.length && CHAIN.test(now) && old.startsWith(`${now}.`);
  return added.some((now) => gone.some((old) => putsWildcard(old, now) || cutsChain(old, now)));
}
