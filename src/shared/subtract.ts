/** Keys need not be unique, so each of `others` removes only one item. */
export function subtractBy<Item>(items: Item[], others: Item[], keyOf: (item: Item) => string): Item[] {
  const left = Map.groupBy(others, keyOf);
  return items.filter((item) => !left.get(keyOf(item))?.pop());
}
