import { agreed, contradicted, type Data, type Evidence, groupBy, supported, wordsOf } from "@bounded-loops/kit";

export interface Alert {
  rule: Data;
  name: string;
  group: string;
  links: Data[];
}

const URLS = /https?:\/\/[^\s"']*[^\s"'.,)]/g;
const wordsIn = (name: string) => wordsOf(name.replace(/(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu, " "));
/** The ways in which an address spells an alert's name. */
const STYLES = [
  (name: string) => name,
  (name: string) => name.toLowerCase(),
  (name: string) => wordsIn(name).join("-"),
  (name: string) => wordsIn(name).join("_"),
];

/** An alert's link as JSON: the style of its name, and the parts around the name and the group's name. */
function patternOf({ name, group }: Alert, url: string): string | undefined {
  const style = STYLES.findIndex((spell) => url.includes(spell(name)));
  const [, origin = "", page = ""] = /^(https?:\/\/[^/]+)(.*)$/.exec(url) ?? [];
  const parts = page.split(STYLES[style]?.(name) ?? "").map((part) => (group ? part.split(`/${group}/`) : [part]));
  return style < 0 ? undefined : JSON.stringify([style, origin, parts]);
}

function filled(pattern: string, { name, group }: Alert): string {
  const [style, origin, parts]: [number, string, string[][]] = JSON.parse(pattern);
  return origin + parts.map((part) => part.join(`/${group}/`)).join(STYLES[style]?.(name));
}

/** For each alert, the evidence on a new link: what the file gives for it, or else the pattern of the other links. */
export function linkEvidence(
  alerts: Alert[],
  isSound: (link: Data) => boolean,
  text: string,
): (alert: Alert) => Evidence {
  const linked = alerts.flatMap((alert) =>
    alert.links.filter(isSound).map(({ text: url }) => ({ alert, url, pattern: patternOf(alert, url) ?? "none" })),
  );
  const common = (some: typeof linked) => agreed(some.map(({ pattern }) => pattern))?.replace(/^none$/, "");
  const byGroup = new Map(
    [...groupBy(linked, ({ alert }) => alert.group)].map(([group, some]) => [group, common(some)]),
  );
  const overall = common(linked);
  const users = groupBy(linked, ({ url }) => url);
  const hosts = new Set(text.match(URLS)?.map((url) => url.split("/")[2]));
  const comments = text.match(/(?<=^|\s)# .*/gm)?.filter((comment) => /https?:/.test(comment)) ?? [];
  // A comment may give the folder of the runbooks, or an address with a blank for the name.
  const general = agreed(
    comments
      .flatMap((comment) => (/runbook/i.test(comment) && comment.match(URLS)) || [])
      .filter((url) => /\/$|[<{]/.test(url)),
  );

  const lines = text.split("\n");

  return (alert) => {
    const pattern = byGroup.has(alert.group) ? byGroup.get(alert.group) : overall;
    const remarks = commentsOn(alert.rule, lines).filter((comment) => /(?:run|play)book/i.test(comment));
    const stated = statedFor(alert, comments, remarks);
    const derived = pattern ? filled(pattern, alert) : general?.replace(/<[^>]*>|\{+[^}]*\}+|(?<=\/)$/, alert.name);
    // A remark on this alert's runbook may say that it is an exception to the pattern.
    const known = stated.length > 0 ? stated : derived && remarks.length === 0 ? [derived] : [];
    return ({ after }) => {
      if (!after) return undefined;
      if (known.length === 1 && known[0] === after) return supported;
      if (users.get(after)?.length === 1)
        return contradicted("That is the runbook of another alert. Give this one's own.");
      if (hosts.size > 0 && !hosts.has(after.split("/")[2]) && !known.includes(after))
        return contradicted("That is on a host that the file does not name.");
      const isSure = known.length === 1 && (stated.length > 0 || pattern);
      return isSure ? contradicted(`By the file it is ${known[0]}. Use that.`) : undefined;
    };
  };
}

/** The comments directly above a rule and among its lines. */
function commentsOn(rule: Data, lines: string[]): string[] {
  const numbers = rule.walk().flatMap(({ line }) => line ?? []);
  let first = Math.min(...numbers) - 1;
  while (/^\s+#/.test(lines[first - 1] ?? "")) first--;
  return lines.slice(first, Math.max(...numbers)).flatMap((line) => /(?<=^|\s)# .*/.exec(line) ?? []);
}

/** The addresses given as this alert's runbook: its link with no scheme, or one in its text or in a comment on it. */
function statedFor({ rule, name, links }: Alert, comments: string[], remarks: string[]): string[] {
  const unfinished = links.flatMap(
    ({ text }) => /^(?:\w+:?\/+)?([\w-]+(?:\.[\w-]+)+\/[\w/.#?=&%-]+)$/.exec(text)?.[1] ?? [],
  );
  const texts = rule
    .walk()
    .filter((data) => !links.includes(data))
    .flatMap(
      ({ label, text }) =>
        /(?:run|play)book[^.]*?(https?:\S+)/i.exec(`${label.replace(/.*\./, "")} ${text}`)?.[1] ?? [],
    );
  const named = comments.filter((comment) => comment.split(/[\s:,]+/).includes(name) && !/dashboard/i.test(comment));
  const urls = [
    ...unfinished.map((rest) => `https://${rest}`),
    ...remarks.flatMap((remark) => /^# (?:run|play)book\W+(https?:\S+)\s*$/i.exec(remark)?.[1] ?? []),
    ...[...texts, ...named].flatMap((each) => each.match(URLS) ?? []),
  ];
  return [...new Set(urls)].filter((url) => !/\b(?:todo|tbd)\b/i.test(url));
}
