/**
 * A minimal subset of `items` that is enough, given that the full set is enough and the empty set is not.
 * It halves the list, so a few needed items among many take few tries. `likely` ones are tried first.
 */
export async function fewestNeeded<Item>(
  items: readonly Item[],
  isEnough: (some: Item[]) => Promise<boolean>,
  likely: readonly Item[] = [],
): Promise<Item[]> {
  async function within(some: readonly Item[], given: Item[], isGivenNew: boolean): Promise<Item[]> {
    if (isGivenNew && (await isEnough(given))) return [];
    if (some.length <= 1) return [...some];
    const [first, second] = [some.slice(0, some.length >> 1), some.slice(some.length >> 1)];
    const ofSecond = await within(second, [...given, ...first], true);
    const ofFirst = await within(first, [...given, ...ofSecond], ofSecond.length > 0);
    return [...ofFirst, ...ofSecond];
  }
  const isAmongLikely = likely.length > 0 && likely.length < items.length && (await isEnough([...likely]));
  return within(isAmongLikely ? likely : items, [], false);
}
