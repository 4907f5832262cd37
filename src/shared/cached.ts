/** Works a value out once for each object, and keeps it for as long as that object lives. */
export function cached<Owner extends object, Value>(find: (owner: Owner) => Value): (owner: Owner) => Value {
  const known = new WeakMap<Owner, Value>();
  return (owner) => {
    if (!known.has(owner)) known.set(owner, find(owner));
    return known.get(owner) as Value;
  };
}
