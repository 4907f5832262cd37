export function sort(values, compare) {
  const sorted = [];
  for (const value of values) {
    let place = 0;
    while (place < sorted.length && compare(sorted[place], value) <= 0) place++;
    sorted.splice(place, 0, value);
  }
  return sorted;
}
