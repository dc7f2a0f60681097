// How quantities are written, wherever a person or a worker reads them.

export const showCount = (count: number): string => String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");

export const showMoney = (usd: number): string => `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;

export function showSize(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${["bytes", "KB", "MB", "GB", "TB"][power]}`;
}

export function showDuration(ms: number): string {
  if (ms < 10_000) return `${Number((Math.max(0, ms) / 1000).toFixed(1))}s`;
  const seconds = Math.round(ms / 1000);
  const parts = {
    h: Math.floor(seconds / 3600),
    m: Math.floor(seconds / 60) % 60,
    s: seconds < 3600 ? seconds % 60 : 0,
  };
  return Object.entries(parts)
    .flatMap(([unit, count]) => (count > 0 ? `${count}${unit}` : []))
    .join(" ");
}

export const plural = (count: number, noun: string): string => `${showCount(count)} ${noun}${count === 1 ? "" : "s"}`;

/** A name or a sentence from outside, kept to one line so that it cannot pose as a line of ours. */
export const inline = (text: string): string => text.replace(/\r\n?|[\n\u2028\u2029]/g, "\\n");

/** The first few of a list, and how many more there are. */
export function someOf(items: readonly string[], most = 5): string {
  const rest = items.length - most;
  return items.slice(0, most).map(inline).join(", ") + (rest > 0 ? ` and ${showCount(rest)} more` : "");
}

/** It never ends in half of a character. */
export const shorten = (text: string, most: number): string =>
  text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…`;

/** A word without its ending, so that a search for one form finds the others. */
export const stemOf = (word: string): string => word.toLowerCase().replace(/(?<=.{3})(ies|ing|ed|es|e|(?<!s)s|y)$/, "");
