import { checked, contradicted, type Data, defineChecker, type Evidence, quote, supported } from "@bounded-loops/kit";

type Setting = ReturnType<Data["namedValues"]>[number];

const SIGNED = /^(?:[HREP]S(?:256|384|512)|ES256K|EdDSA|Ed25519|Ed448)$/i;
/** The same algorithms, as Java's and .NET's libraries name them. */
const OTHER_NAME =
  /^(?:(?:http:\S+#)?(?:hmac|rsa|ecdsa)[-_]?(?:sha)?-?(?:256|384|512)|SHA(?:256|384|512)with(?:RSA|ECDSA))$/i;
/** A key set also has keys for encryption. */
const ENCRYPTING = /^(?:RSA-OAEP|RSA1_5|ECDH-ES|A\d{3}(?:GCM|KW|CBC)|PBES2-|dir$)/;
// These match a key in lower case, without its punctuation.
const ALGORITHMS =
  /(?:^alg|algs|algorithms?|algvalues(?:supported)?|(?:sign\w*|jw[st]|token)algo?|(?:jwt|token)signingmethod)$/;
const OTHER_USE =
  /encrypt|jwe|otp|webauthn|userinfo|introspection|hash|digest|compress|password|balanc|limit|disallow|deny|denied|block|forbid|reject/;
const ABOUT_TOKENS = /jw[tsk]|jose|token|oidc|oauth|bearer|issuer|audience|^auth(?:entication|n)?$/;
const MUST_BE_ON = /(?:verify|validate|check|require)signatures?$|requiresigned(?:tokens?)?$|signatureverification$/;
const MUST_BE_OFF = /(?:allow|accept)(?:unsigned|unsecured|none|algnone)\w*$|(?:skip|disable|ignore)signature\w*$/;
const DOUBT = /\b(?:not|no|never|don't|old|former(?:ly)?|legacy|was|used to|until|deprecated|will|maybe|todo)\b/i;
/** A comment counts only if it says what is done today, or is nothing but the name. */
const OTHER_REMARK = /(?:^|\s)(?:#|\/\/)(?!.*\b(?:signs|uses|(?:is|are) signed)\b)(?!\s*\w+\s*$)/i;

const isSignature = (name: string) => SIGNED.test(name) || OTHER_NAME.test(name);
const plain = (name: string) => name.toLowerCase().replace(/[^a-z\d]/g, "");
/** A variable may hold a list in brackets. */
const split = (text: string) => text.replace(/["'[\]]/g, "").split(/[\s,]+/);
const namesIn = (setting: Data) => setting.items.flatMap(({ text }) => text.split(/[^\w*]+/));

export default defineChecker(async ({ input, settings }) => {
  const config = await input("config").data();
  const lines = input("config").text().split("\n");
  const allowed = settings.list("algorithms");
  const old = (await input("config").before(async (base) => base.text())) ?? "";
  let count = 0;
  for (const parent of config.walk()) {
    const path = parent.label.split(".").map(plain);
    const named = parent.namedValues();
    const keys = named.map(({ name }) => name);
    // Variables that stand side by side need not be about the same thing.
    const isFlat = parent.kind === "list" || [...parent.fields.keys()].every((name) => name === name.toUpperCase());
    const inContext = [...path, ...(parent === config || isFlat ? [] : keys)].some((name) => ABOUT_TOKENS.test(name));
    for (const setting of named) {
      const { name: key, items } = setting;
      const names = items.flatMap(({ text }) => split(text));
      if (items.some(({ at }) => at.kind === "object") || OTHER_USE.test(`${path.at(-1)} ${key}`)) continue;
      if (names.length > 0 && names.every((name) => ENCRYPTING.test(name))) continue;
      const isBare = parent === config && !setting.value.label.includes(".");
      const ours = inContext || ABOUT_TOKENS.test(key) || isBare;
      // Where nothing close by says JWT, a name such as `round-robin` shows another use of the word.
      const isOther =
        !/jw[tsk]|jose/.test(`${path.at(-1)} ${key}`) &&
        names.length > 0 &&
        names.every((name) => !/^(?:none|\W*)$/i.test(name) && !isSignature(name) && old.includes(name));
      if (ours && (MUST_BE_ON.test(key) || MUST_BE_OFF.test(key))) checkSwitch(setting, !MUST_BE_OFF.test(key));
      else if (ALGORITHMS.test(key) && !isOther && (ours || names.some((name) => SIGNED.test(name))))
        checkAlgorithms(setting, keys, allowed, () => shownFor(parent, lines));
      else continue;
      count++;
    }
  }
  return checked(count, "JWT signature setting");
});

function checkSwitch({ value: setting, items: [item] }: Setting, safe: boolean): void {
  const text = item?.text.toLowerCase();
  if (text === "$" || (text === "true" || text === "false" ? text === "true" : setting.boolean()) !== !safe) return;
  setting.fail(
    "unverified",
    `${setting.label} is ${setting.text}, so a token needs no valid signature. Set it to ${safe}.`,
  );
  // In quotes, "false" is true to many programs.
  setting.supportedBy(({ now }) => {
    const edited = now as Data | undefined;
    return edited?.kind === setting.kind && /^\w+$/.test(edited.text) ? supported : undefined;
  });
}

/** The algorithms that a provider's own fields and the comments on it name, where nothing there denies one. */
function shownFor(provider: Data, lines: string[]): string[] {
  const numbers = provider.walk().flatMap(({ line }) => line ?? []);
  let first = Math.min(...numbers) - 1;
  // An object's line is that of its first field, so its own key may stand above.
  if (/^\s*[^#\s]\S*:\s*$/.test(lines[first - 1] ?? "")) first--;
  while (/^\s*(?:#|\/\/)/.test(lines[first - 1] ?? "")) first--;
  const naming = lines
    .slice(first, Math.max(...numbers))
    .filter((line) => line.split(/\W+/).some((word) => SIGNED.test(word)));
  if (naming.some((line) => [DOUBT, OTHER_USE, OTHER_REMARK].some((each) => each.test(line)))) return [];
  return [...new Set(naming.flatMap((line) => line.split(/\W+/)).filter((word) => SIGNED.test(word)))];
}

function evidenceFor(sound: string[], shown: string[], allowed: string[]): Evidence {
  const meant = sound.length > 0 ? sound : shown.length > 0 ? shown : allowed;
  return ({ after, reordered }) => {
    if (reordered) return undefined;
    if (!after) return supported;
    // A variable has a name beside its value, which a person has to see is the same.
    if (/[=$]/.test(after)) return undefined;
    const names = after.split(/[\s,]+/);
    if (names.every((name) => meant.includes(name)))
      return sound.length > 0 || meant.length === 1 ? supported : undefined;
    const isOther = sound.length === 0 && shown.length === 1;
    return isOther ? contradicted(`The file says that it signs with ${shown[0]}. Use that.`) : undefined;
  };
}

function checkAlgorithms(
  { value: setting, items }: Setting,
  siblings: string[],
  allowed: string[],
  shown: () => string[],
): void {
  const mend = "Name only the algorithms that the issuer signs with.";
  const isSound = (name: string) => isSignature(name) && (allowed.length === 0 || allowed.includes(name));
  const sound = namesIn(setting).filter(isSound);
  if (setting.blank)
    setting.fail("no-algorithms", `${setting.label} is empty, which some libraries take to allow any. ${mend}`);
  const faulty = items
    .filter(({ text }) => split(text).some((name) => !isSound(name) && name !== "$"))
    .map(({ at }) => at);
  for (const item of faulty) {
    const fault = /\bnone\b|^\*$/i.test(item.text)
      ? "accepts unsigned tokens"
      : `is not ${allowed.length > 0 ? `one of ${allowed.join(", ")}` : "a signature algorithm such as RS256"}`;
    item.fail("unsigned", `${item.label} is ${quote(item.text)}, which ${fault}. ${mend}`);
    if (setting.kind === "list") item.mayGo();
  }
  if (faulty.length === 0 && !setting.blank) return;

  const publicKeys = siblings.some((key) => /jwk|publickey|cert/.test(key)) || sound.some((name) => !/^H/i.test(name));
  setting.supportedBy(evidenceFor(sound, shown(), allowed)).mayChange((now) => {
    const lost = sound.find((name) => !namesIn(now).includes(name));
    if (lost) return `${setting.label} no longer has ${lost}. Put it back.`;
    const shared = namesIn(now).find((name) => /^H/i.test(name) && isSignature(name) && !sound.includes(name));
    return shared && publicKeys
      ? `With ${shared} beside public keys, anyone could sign a token with one. Take it out.`
      : undefined;
  });
}
