import { checked, type Data, defineChecker, quote, type Settings } from "@bounded-loops/kit";
import { evidenceFor } from "./repair.ts";

type Setting = ReturnType<Data["namedValues"]>[number];

// These match a key in lower case, without its punctuation. It may have a prefix, as variables and annotations do.
const ORIGINS = /(?:^|allow(?:ed)?|cors)origins?(?:patterns?|list|whitelist|allowlist|stringmatch)?$|^originpatterns?$/;
const PATTERNS = /origins?(?:list)?regex(?:es|p)?(?:whitelist)?$/;
const ALLOW_ALL = /allow(?:ed)?(?:all|any)origins?$|originallowall$/;
const CREDENTIALS = /(?:^|allow|supports?|cors)credentials$/;
/** The fields in which Envoy, Istio and CloudFront hold origins. */
const MATCHERS = ["exact", "prefix", "regex", "safe_regex", "items"];

/** A host and perhaps a port. Some servers take it with no scheme. It may stand for the subdomains of one site. */
const ORIGIN =
  /^(?:[a-z][a-z\d+.-]*:\/\/|(?=localhost|[^.]+\.))(?:[\w*-]+\.(?=[^.]+\.))?(?:[\p{L}\d$-]+(?:\.[\p{L}\d$-]+)*|\[[\da-f:]+\])(?::(?:\d+|[*$]|\[[\d,*]+\]))?\/?$/iu;
/** Origins that no site would list, to try a pattern on. */
const STRANGERS = ["https://stranger.invalid", "http://stranger.invalid", "https://q7stranger.com"];

export default defineChecker(async ({ input, settings: rules }) => {
  const config = await input("config").data();
  const old = (await input("config").before(async (base) => base.text())) ?? "";
  const policies = config.walk().filter((data) => settings(data, ORIGINS, PATTERNS, ALLOW_ALL).length > 0);
  for (const policy of policies)
    checkPolicy(policy, () => evidenceFor(policy, config, input("config").text(), rules.list("origins")), rules, old);
  return checked(policies.length, "CORS policy", "CORS policies");
});

/** Any other object under one of these names is something else, such as the origin server of a CDN. */
const settings = (policy: Data, ...names: RegExp[]) =>
  policy
    .namedValues()
    .filter(({ name }) => names.some((each) => each.test(name)))
    .filter(({ items }) => items.every(({ at }) => at.kind !== "object" || at.getAll(...MATCHERS).length > 0))
    // In API Gateway this only declares that a response may have the header.
    .filter(({ name, value }) => !name.startsWith("methodresponse") || value.kind !== "boolean");

const leavesOf = (
  name: string,
  { at, text }: Setting["items"][number],
): (Setting["items"][number] & { name: string })[] =>
  at.kind === "object"
    ? at.namedValues().flatMap((inner) => inner.items.flatMap((item) => leavesOf(inner.name, item)))
    : [{ name, at, text }];

function isOn({ value, items: [item] }: Setting): boolean {
  if (/^(?:true|yes|on|1)$/i.test(item?.text ?? "")) return true;
  return !/^(?:false|\$)$/i.test(item?.text ?? "") && value.boolean() === true;
}

function checkPolicy(
  policy: Data,
  evidenceOf: () => ReturnType<typeof evidenceFor>,
  rules: Settings,
  old: string,
): void {
  const lists = settings(policy, ORIGINS);
  const patterns = settings(policy, PATTERNS).filter(({ value }) => value.kind !== "boolean");
  // In NelmioCorsBundle, `origin_regex: true` makes patterns of the origins.
  const arePatterns = settings(policy, PATTERNS).some((each) => each.value.kind === "boolean" && isOn(each));
  const switches = settings(policy, ALLOW_ALL);
  const credentials = settings(policy, CREDENTIALS).filter(isOn);
  if (credentials.length === 0) return;
  // Some libraries take no origins to mean any.
  const all = [...lists, ...patterns, ...switches].map(({ value }) => value);
  if (all.every(({ blank }) => blank)) all[0]?.required();

  const origins = [...lists, ...patterns].flatMap(({ name, items }) => items.flatMap((item) => leavesOf(name, item)));
  const faults = [
    ...origins.map(({ name, at, text }) => ({
      at,
      why:
        text !== "*" && (arePatterns || name.includes("regex") || text.startsWith("^"))
          ? faultOfPattern(text)
          : faultOf(text, rules.boolean("subdomain_wildcards"), old),
    })),
    ...switches.map((setting) => ({ at: setting.value, why: isOn(setting) ? "lets in every site" : undefined })),
  ].filter(({ why }) => why);

  for (const { at, why } of faults) {
    const evidence = evidenceOf();
    const mend = "List the origins that need credentials, or turn credentials off.";
    at.fail("open-origin", `${at.label} is ${quote(at.text)}, which ${why}, and credentials are allowed. ${mend}`);
    // Either mend will do, and a wildcard beside real origins may simply be deleted.
    for (const { value } of credentials) value.mayChange().supportedBy(evidence.credentials);
    for (const { value } of lists) value.mayGrow().supportedBy(evidence.origins(origins.length > faults.length));
    if (origins.length > 1) at.mayGo();
  }
}

function faultOf(text: string, subdomains: boolean, old: string): string | undefined {
  // In the cors package for Express, `true` reflects whichever origin asks and `false` allows none.
  if (/^(?:true|false)$/i.test(text)) return /true/i.test(text) ? "lets in every site" : undefined;
  const odd = text
    .replace(/^\[(.*)\]$/s, "$1")
    .split(/(?:[\s;"']|,(?![\d,*]*\]))+/)
    .filter((origin) => origin !== "$" && (origin !== "" || text === ""))
    .filter((origin) => !ORIGIN.test(origin) || (!subdomains && /\*.*\./.test(origin)));
  if (odd.includes("null")) return "any site can pose as from a sandboxed frame";
  if (odd.some((origin) => origin.includes("*"))) return "lets in sites that are not yours";
  // A word that the file's owner wrote is a reference, such as CloudFormation's `!Ref Site`.
  const isReference = (origin: string) => /^[^/]+$/.test(origin) && old.includes(origin);
  return odd.every(isReference) ? undefined : "is not an origin such as https://app.example.com";
}

function faultOfPattern(pattern: string): string | undefined {
  // What a variable holds cannot be seen here.
  if (pattern === "$") return undefined;
  try {
    return STRANGERS.some((origin) => new RegExp(pattern).test(origin))
      ? "lets in sites that are not yours"
      : undefined;
  } catch {
    return "is not a regular expression";
  }
}
