/** Works a value out once for each object, and keeps it for as long as that object lives. */
export function cached<Owner extends object, Value>(find: (owner: Owner) => Value): (owner: Owner) => Value {
  const known = new WeakMap<Owner, Value>();
  return (owner) => {
    if (!known.has(owner)) known.set(owner, find(owner));
    return known.get(owner) as Value;
  };
}

/** The same, for each of an object's keys. */
export function createMemory<Owner extends object, Key, Value>() {
  const valuesOf = cached((_: Owner) => new Map<Key, Value>());
  return (owner: Owner, key: Key, find: () => Value): Value => {
    const known = valuesOf(owner);
    if (!known.has(key)) known.set(key, find());
    return known.get(key) as Value;
  };
}
