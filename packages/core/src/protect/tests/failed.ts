// Finds the tests that failed at lap 0 in a file.
import type { FailedTest } from "../../model/test-edits.ts";
import type { Item } from "./items.ts";

const MOST_COMPARISONS = 500_000;

const inner = (place: string) => place.replace(/^(\.\.?\/)+|\/$/g, "");

/** A runner gives paths from the folder that it ran in. */
const liesIn = (path: string, place: string) => `/${path}/`.includes(`/${inner(place)}/`);

export const mayLieIn = (path: string, failed: readonly FailedTest[]) =>
  failed.filter(({ file }) => !file || file === "." || liesIn(path, file));

/** The failed ones among a file's items. "all" if a failure may lie in the file, but cannot be placed. */
export function failedItems(path: string, items: Item[], failed: readonly FailedTest[]): Set<Item> | "all" {
  const tests = withSuites(items, []);
  const found = new Set<Item>();
  const candidates = mayLieIn(path, failed);
  if (candidates.length * tests.length > MOST_COMPARISONS) return "all";
  for (const { file, titles = [] } of candidates) {
    if (titles.length === 0) return "all";
    const reported = [...titles, titles.join(" ")];
    const isReported = (title: string) => reported.some((each) => matches(title, each));
    const named = tests.filter(({ item }) => item.titles.some(isReported));
    const inSuite = named.filter(({ suites }) => suites.every(isReported));
    if (named.length === 0 && file && path.endsWith(inner(file))) return "all";
    for (const { item } of inSuite.length > 0 ? inSuite : named) found.add(item);
  }
  return found;
}

const withSuites = (items: Item[], suites: string[]): { item: Item; suites: string[] }[] =>
  items.flatMap((item) =>
    item.body ? withSuites(item.children, item.name ? [...suites, item.name] : suites) : { item, suites },
  );

/** Where a test's title takes in the values of a row. */
const PLACEHOLDER = /\$\{[^}]*\}|%[a-z#$]|\$[\w.]+/;

function matches(title: string, reported: string): boolean {
  // Runners add a row's parameters in brackets, a subtest after a slash, and a package before a class.
  const bare = reported.replace(/[[(/].*/s, "");
  // A snapshot's key is its test's titles and a number.
  const key = title.replace(/(: [^:]*)? \d+$/, "").replaceAll(" > ", " ");
  if (title === reported || title === bare || bare.endsWith(`.${title}`) || key === reported) return true;
  const parts = title.split(PLACEHOLDER);
  return parts.length > 1 && parts.every((part) => reported.includes(part));
}
