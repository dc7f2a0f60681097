import { checked, type Data, defineChecker, quote, type Settings, wordsOf } from "@bounded-loops/kit";
import { evidenceFor } from "./repair.ts";

const ORIGINS = [
  "origin",
  "origins",
  "allow origin",
  "allow origins",
  "allowed origins",
  "allowed origin pattern",
  "allowed origin patterns",
  "cors origins",
  "cors allowed origins",
  "access-control-allow-origin",
  "access-control-allow-origin-list",
];
const PATTERNS = ["origin regex", "allow origin regex", "allowed origin regexes"];
const ALLOW_ALL = ["allow all origins", "allow any origin", "cors allow all origins"];
const CREDENTIALS = [
  "credentials",
  "allow credentials",
  "supports credentials",
  "cors allow credentials",
  "access-control-allow-credentials",
];

/** A scheme, a host and perhaps a port. The host may stand for the subdomains of one site. */
const ORIGIN =
  /^[a-z][a-z\d+.-]*:\/\/(?:\*\.(?=[^.]+\.))?(?:[\p{L}\d-]+(?:\.[\p{L}\d-]+)*|\[[\da-f:]+\])(?::(?:\d+|\*|\[[\d,*]+\]))?\/?$/iu;
/** Some servers take a host with no scheme. */
const HOST = /^(?:localhost|[a-z\d-]+(?:\.[a-z\d-]+)+)(?::\d+)?$/i;
/** A value from the environment or a template. What it holds cannot be seen here, but its default can. */
const VARIABLE = /\$\{[\w.]+(?::-?([^}]*))?\}|\$[A-Z_]+|\{\{[\s\w.]+\}\}|%env\([\w:]+\)%/g;
/** Origins that no site would list, to try a pattern on. */
const STRANGERS = ["https://stranger.invalid", "http://stranger.invalid", "https://q7stranger.com"];

export default defineChecker(async ({ input, settings: rules }) => {
  const config = await input("config").data();
  const policies = config.walk().filter((data) => settings(data, [...ORIGINS, ...PATTERNS, ...ALLOW_ALL]).length > 0);
  for (const policy of policies)
    checkPolicy(policy, () => evidenceFor(policy, config, input("config").text(), rules.list("origins")), rules);
  return checked(policies.length, "CORS policy", "CORS policies");
});

/** An object under one of these names is something else, such as the origin server of a CDN. */
const settings = (policy: Data, names: string[]) =>
  [...policy.getAll(...names), ...pairedIn(policy, names)].filter(({ items }) =>
    items.every(({ kind }) => kind !== "object"),
  );

const keyOf = (name: string) => wordsOf(name).join("");

/** Headers and variables are often a list of `{ key, value }` or `{ name, value }`. */
function pairedIn(list: Data, names: string[]): Data[] {
  if (list.kind !== "list") return [];
  const wanted = new Set(names.map(keyOf));
  return list.items.flatMap((pair) => {
    const header = pair.get("header").kind === "object" ? pair.get("header") : pair;
    return wanted.has(keyOf(header.get("key", "name", "header").text)) ? header.getAll("value") : [];
  });
}

function checkPolicy(policy: Data, evidenceOf: () => ReturnType<typeof evidenceFor>, rules: Settings): void {
  const [lists, patterns, switches] = [
    settings(policy, ORIGINS),
    settings(policy, PATTERNS),
    settings(policy, ALLOW_ALL),
  ];
  const origins = lists.flatMap(({ items }) => items);
  for (const origin of origins) if (!["*", "null"].includes(origin.text)) origin.required();

  const credentials = settings(policy, CREDENTIALS).filter((setting) => setting.boolean());
  if (credentials.length === 0) return;
  // Some libraries take no origins to mean any.
  if ([...lists, ...patterns, ...switches].every(({ blank }) => blank))
    (lists[0] ?? patterns[0] ?? switches[0])?.required();
  const faults = [
    ...origins.map((origin) => ({ at: origin, why: faultOf(origin, rules.boolean("subdomain_wildcards")) })),
    ...patterns.flatMap(({ items }) => items).map((pattern) => ({ at: pattern, why: faultOfPattern(pattern.text) })),
    ...switches.map((setting) => ({ at: setting, why: setting.boolean() ? "lets in every site" : undefined })),
  ].filter(({ why }) => why);

  for (const { at, why } of faults) {
    const evidence = evidenceOf();
    const mend = "List the origins that need credentials, or turn credentials off.";
    at.fail("open-origin", `${at.label} is ${quote(at.text)}, which ${why}, and credentials are allowed. ${mend}`);
    // Either mend will do, and a wildcard beside real origins may simply be deleted.
    for (const setting of credentials) setting.mayChange().supportedBy(evidence.credentials);
    for (const list of lists) list.mayGrow().supportedBy(evidence.origins(origins.length > faults.length));
    if (origins.length > 1) at.mayGo();
  }
}

function faultOf({ text, kind }: Data, subdomains: boolean): string | undefined {
  // In the cors package for Express, `true` reflects whichever origin asks and `false` allows none.
  if (kind === "boolean") return /true/i.test(text) ? "lets in every site" : undefined;
  const odd = text
    .replace(VARIABLE, (_, fallback) => fallback || "unknown.invalid")
    // API Gateway has a header's value in quotes of its own.
    .replace(/^'(.*)'$/, "$1")
    .split(/[\s,]+/)
    .find((origin) => !HOST.test(origin) && (!ORIGIN.test(origin) || (!subdomains && origin.includes("//*"))));
  if (odd === undefined) return undefined;
  if (odd === "null") return "any site can pose as from a sandboxed frame";
  return odd.includes("*") ? "lets in sites that are not yours" : "is not an origin such as https://app.example.com";
}

function faultOfPattern(pattern: string): string | undefined {
  try {
    return STRANGERS.some((origin) => new RegExp(pattern).test(origin))
      ? "lets in sites that are not yours"
      : undefined;
  } catch {
    return "is not a regular expression";
  }
}
