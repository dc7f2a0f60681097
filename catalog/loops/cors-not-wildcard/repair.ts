// Which origins a file shows to be a policy's callers, and whether it says that they send credentials.
import { contradicted, type Data, type Evidence, quote, supported, unverifiable, wordsOf } from "@bounded-loops/kit";

const ADDRESS = /https:\/\/[a-z\d.-]*[a-z\d](?::\d+)?(?![\w/-])/gi;
const CALLERS = /front.?end|client|\bapps?\b|\bweb(?:site|app)?\b|\bsites?\b|\bui\b|\bspa\b|portal|dashboard/i;
const DOUBT =
  /\b(?:not|no|never|don't|old|former|legacy|retired|deprecated|blocked|den(?:y|ied)|untrusted|third.party|staging|test|dev)\b/i;
const CREDENTIALS = /cookie|session|credential|authori[sz]ation|sign(?:ed|s)?.in|log(?:ged|s)?.?in/i;

/** The comments above and within the route that a policy belongs to. */
function commentsOn(policy: Data, config: Data, lines: string[]): string {
  const holder = config.walk().find((each) => [...each.fields.values()].includes(policy));
  const route = holder && holder !== config ? holder : policy;
  const numbers = route.walk().flatMap(({ line }) => line ?? []);
  let first = Math.min(...numbers) - 1;
  // An object's line is that of its first field, so its own key may stand above.
  if (/^\s*[^#\s]\S*:\s*$/.test(lines[first - 1] ?? "")) first--;
  while (/^\s*(?:#|\/\/)/.test(lines[first - 1] ?? "")) first--;
  return lines
    .slice(first, Math.max(...numbers))
    .flatMap((line) => /(?:^|\s)(?:#|\/\/)(.*)/.exec(line)?.[1] ?? [])
    .join(" ");
}

export function evidenceFor(policy: Data, config: Data, text: string, own: string[]) {
  const lines = text.split("\n");
  const comments = commentsOn(policy, config, lines);
  const callers = config.walk().filter(({ text, label, line = 0 }) => {
    const name = label.replace(/(?<=[a-z])(?=[A-Z])|_/g, " ");
    const remarks = `${name} ${lines[line - 1]} ${/^\s*#.*/.exec(lines[line - 2] ?? "") ?? ""}`;
    return (
      text.match(ADDRESS)?.[0] === text &&
      CALLERS.test(name) &&
      !/upstream|backend|api|issuer|cors|origin/i.test(name) &&
      !DOUBT.test(remarks)
    );
  });
  const isDoubted = DOUBT.test(comments);
  const named = callers.filter(({ label }) => wordsOf(comments).includes(wordsOf(label).at(-1) ?? ""));
  const stated = [...named.map(({ text }) => text), ...(comments.match(ADDRESS) ?? [])];
  const shown = isDoubted
    ? []
    : stated.length > 0
      ? stated
      : callers.length === 1
        ? callers.map(({ text }) => text)
        : [];

  const origins =
    (hasOthers: boolean): Evidence =>
    ({ before = "", after, reordered }) => {
      if (reordered) return undefined;
      if (after === undefined) return hasOthers && /\*|^null$/.test(before) ? supported : undefined;
      const added = after.split(/[\s,]+/).filter((origin) => !before.split(/[\s,]+/).includes(origin));
      const stranger = added.find((origin) => !shown.includes(origin) && !own.includes(origin));
      if (stranger === undefined) return supported;
      return unverifiable(`The file does not show that ${quote(stranger)} is a site of yours that calls this route`);
    };
  const credentials: Evidence = ({ after = "false" }) => {
    if (!/^'?(?:false|no|off|0)'?$/i.test(after)) return undefined;
    if (!CREDENTIALS.test(comments)) return unverifiable("See that no caller needs cookies or an Authorization header");
    if (/\b(?:no|without|never (?:sends?|uses?|needs?))\s+(?:\w+ )?(?:cookies?|credentials)\b/i.test(comments))
      return /\bnot\b|\bbut\b|\bexcept\b|\bfail|\bbreak/i.test(comments) ? undefined : supported;
    return isDoubted
      ? undefined
      : contradicted(`The file says ${quote(comments)}. Keep the credentials, and list the origins.`);
  };
  return { origins, credentials };
}
