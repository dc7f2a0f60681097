import { hollowness, type Input, type Script, type Syntax } from "@bounded-loops/kit";
import { leaksIn } from "./gitleaks.ts";

export interface Secret {
  value: string;
  /** What a finding calls it, which is never its value. */
  label: string;
  line: number | undefined;
  /** The name that the code gives it. */
  name?: string;
  /** The expression that a mend replaces. A secret in a comment has none. */
  node?: Syntax.Node;
}

/** Each gives the secret as its first group, or else as the whole match. */
const SHAPES: Record<string, RegExp> = {
  "an AWS access key": /\b(?:AKIA|ASIA)(?!\w*EXAMPLE)[A-Z2-7]{16}\b/g,
  "a GitHub token": /\b(?:gh[pousr]_[A-Za-z\d]{36,}|github_pat_\w{60,})/g,
  "a GitLab token": /\bglpat-[\w-]{20,}/g,
  "a Slack token": /\bxox[abprs]-\d[\w-]{20,}/g,
  "an npm token": /\bnpm_[A-Za-z\d]{36}\b/g,
  "an API key": /\b(?:[sr]k_live_[A-Za-z\d]{20,}|sk-(?=[\w-]*\d)[\w-]{32,}|AIza[\w-]{35})/g,
  "a signed token": /\beyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{20,}/g,
  "a private key": /-----BEGIN [A-Z ]*PRIVATE KEY-----(?:\s|\\n|["'+])*([A-Za-z\d+/]{20,})/g,
  "a password in an address": /:\/\/[^\s:/@"'`]*:([^\s/@"'`]+)@/g,
  "a password in a connection string":
    /\b(?:password|pwd|accountkey|sharedaccesskey)=(?:(?<=\b(?:server|host|data source|database|dbname|user(?: ?id|name)?|uid|accountname|endpoint)=[^"'`\n]{1,300}|:\/\/[^\s"'`]{1,300})|(?=[^\s"'`]{1,200}; ?(?:server|host|data source|database|user id|uid)=))([^\s;&"'`{(]+)(?![^\s;&"'`])/gi,
  "an Authorization value": /\b(?:Bearer|Basic) ((?=[\w.+/-]*\d)[\w.+/-]{16,})/g,
};
const SECRET_NAME =
  /(?:^| )(?:pass(?:word|wd|phrase)?|pwd|secret|token|apikey|(?:api|access|secret|private|signing|sign|encryption|encrypt|crypto|cipher|aes|hmac|jwt|session|cookie|auth|client|app|license|shared|master) key)$/;
/** A name such as weatherKey holds a secret if its value looks random. */
const KEY_OF_A_SERVICE = /^(?!.*\b(?:pub\w*|site|cache|storage|idempotency|account|object|row|partition)\b).+ key$/;
/** What tells one secret from another of its kind, as in SECRET_KEY_PROD and PASSWORD2. */
const QUALIFIERS =
  /(?: ?\d+| (?:v\d+|prod|production|live|dev|development|stag(?:e|ing)|test|qa|uat|local|old|new|backup|primary|secondary|default|admin|value|base|hex)){1,4}$/;
/** A name such as confirmPassword holds a label or a screen, if its value is only letters. */
const ACTION = /^(?:confirm|repeat|retype|reset|forgot|change|update|enter|show|hide|toggle|invalid|wrong) /;
const LABEL = /^(?:Password|Passwort|Kennwort|Contraseña|Senha|Wachtwoord|Hasło|Lösenord|Пароль)$/;
const SIGNS = /^(?:(?:jwt|jsonwebtoken)\.(?:sign|verify)|(?:crypto\.)?createHmac)$/;
/** A variable's name, a reference, a path, an address, a mask, or the word itself. */
const STANDS_IN =
  /^(?:[A-Z]+(?:_[A-Z\d]+)+$|\$[{A-Z]|\{\{|%|<|\.{0,2}\/|\w+:\/\/|\W+$|your\b|(?:(?:new|current)-)?pass(?:word)?$)/;
/** Words by which a value says that it is made up, and those that say so in a test. */
const MADE_UP = /(?:^|[^a-z])(?:fake|dummy|mock|example|placeholder)/i;
const MADE_UP_IN_TEST = /test|wrong|valid|expired|revoked|^(?:bad|some|my|old|new)[-_]/i;
const TEST_FILE = /[._-](?:test|spec|cy)\.\w+$|\/(?:__tests__|__mocks__|tests?|e2e)\//;
const RANDOM = /(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{20}/i;
/** A password's hash, as bcrypt and Argon2 write it. */
const HASH = /^\$(?:2[aby]|argon2\w+)\$/;

const isReal = (value: string) => value.length >= 4 && !STANDS_IN.test(value) && !hollowness(value);
const spaced = (name: string) =>
  name
    .replace(/(?<=[a-z\d])(?=[A-Z])|[\W_]+/g, " ")
    .toLowerCase()
    .trim();
const kindOf = (name: string) => spaced(name).replace(QUALIFIERS, "");

export async function secretsIn(file: Input, publicNames: string[]): Promise<Secret[]> {
  const [script, text] = [(await file.script()).withoutQuotes(), file.text()];
  const literals = script.find(["StringLiteral", "TemplateLiteral"]);
  const shaped = Object.entries(SHAPES).flatMap(([label, shape]) =>
    [...text.matchAll(shape)]
      .filter(([all, value = all]) => isReal(value))
      .map(({ 0: all, 1: value = all, index }): Secret => {
        const literal = literals.findLast(({ start, end }) => (start ?? 0) <= index && index < (end ?? 0));
        return {
          value,
          label,
          line: text.slice(0, index).split("\n").length,
          ...(literal && holderOf(script, literal)),
        };
      }),
  );
  const named = literals.flatMap((literal): Secret[] => {
    const value =
      literal.type === "StringLiteral"
        ? literal.value
        : literal.expressions.length
          ? ""
          : (literal.quasis[0]?.value.raw ?? "");
    const { node, name } = holderOf(script, literal);
    const words = kindOf(name);
    // Whatever it looks like, this is what tokens or cookies are signed with where nothing else is set.
    const signs =
      /secret(?: key)?$/.test(words) && (node.type === "LogicalExpression" || isOptionOfSession(script, node));
    if (
      !(
        SECRET_NAME.test(words) ||
        (KEY_OF_A_SERVICE.test(words) && RANDOM.test(value) && !TEST_FILE.test(file.path))
      ) ||
      !(isReal(value) || (signs && /^your\b/.test(value))) ||
      [words, spaced(name)].includes(spaced(value)) ||
      (ACTION.test(words) && /^[\p{L}._-]+$/u.test(value)) ||
      shaped.some((each) => each.node === node)
    )
      return [];
    const isMadeUp = MADE_UP.test(value) || (TEST_FILE.test(file.path) && MADE_UP_IN_TEST.test(value));
    if (HASH.test(value) || (isMadeUp && !signs && !RANDOM.test(value))) return [];
    // Text with spaces is a message. "Token" and "pass" have other meanings, so there the value has to look made up.
    const credible = /(?:token|^pass|(?:session|cookie|auth|client|app|shared) key)$/.test(words)
      ? value.length >= 8 && /\d/.test(value)
      : !LABEL.test(value);
    return credible && (!/\s/.test(value) || signs || words.endsWith("passphrase"))
      ? [{ value, label: `the value of ${name}`, line: literal.loc?.start.line, node, name }]
      : [];
  });
  const own = [...shaped, ...named];
  const leaked = leaksIn(text)
    .filter(({ value }) => !own.some((each) => each.value.includes(value) || value.includes(each.value)))
    .map(({ rule, value }): Secret => {
      const literal = literals.find((each) => script.at(each).text.includes(value));
      const line = text.slice(0, Math.max(0, text.indexOf(value))).split("\n").length;
      return { value, label: `a secret (${rule})`, line, ...(literal && holderOf(script, literal)) };
    });
  return [...own, ...leaked].filter(({ name = "" }) => !publicNames.includes(name.split(".").at(-1) ?? ""));
}

const isOptionOfSession = (script: Script, node: Syntax.Node) => {
  const call = script.ancestors(node)[2];
  return call?.type === "CallExpression" && /session$/i.test(script.nameOf(call.callee));
};

/** The whole expression of which a literal is the value or the fallback, and the name that it is given. */
function holderOf(script: Script, literal: Syntax.Node): { node: Syntax.Node; name: string } {
  const keyOf = (key: Syntax.Node) =>
    key.type === "StringLiteral" ? key.value : key.type === "JSXIdentifier" ? key.name : script.nameOf(key);
  let [node, name] = [literal, ""];
  for (const parent of script.ancestors(literal)) {
    if (parent.type === "LogicalExpression" || parent.type === "TSAsExpression") {
      if (parent.type === "LogicalExpression" && parent.right === node) name = script.nameOf(parent.left);
      node = parent;
      continue;
    }
    let own = "";
    if (parent.type === "VariableDeclarator") own = keyOf(parent.id);
    else if (parent.type === "AssignmentExpression" || parent.type === "AssignmentPattern") own = keyOf(parent.left);
    else if (
      parent.type === "CallExpression" &&
      parent.arguments[1] === node &&
      SIGNS.test(script.nameOf(parent.callee))
    )
      own = "the signing key";
    else if (parent.type === "JSXAttribute") own = keyOf(parent.name);
    else if ((parent.type === "ObjectProperty" || parent.type === "ClassProperty") && parent.value === node)
      own = keyOf(parent.key);
    return { node, name: SECRET_NAME.test(kindOf(name)) ? name : own };
  }
  return { node, name };
}
