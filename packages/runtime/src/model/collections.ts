/** The array itself if it has so many places, or else a copy with room to spare. */
export function withRoom<Numbers extends Int32Array | Uint8Array | Float64Array>(
  numbers: Numbers,
  length: number,
): Numbers {
  if (length <= numbers.length) return numbers;
  const larger: Numbers = Reflect.construct(numbers.constructor, [2 * length]);
  larger.set(numbers);
  return larger;
}

/** What the map has under the key, which is made on first use. The page runs in browsers that lack `getOrInsertComputed`. */
export function entryOf<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => NoInfer<Value>,
): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = make();
    map.set(key, value);
  }
  return value;
}
