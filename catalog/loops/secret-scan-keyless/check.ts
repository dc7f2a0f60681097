import { type Code, checked, defineChecker, hollowness, type Input } from "@bounded-loops/kit";
import { scan } from "./gitleaks.ts";
import { supportRepair } from "./repair.ts";
import { secretsIn as find, type Secret } from "./secrets.ts";

const SCRIPT = /^(?!.*node_modules\/).*\.[cm]?[jt]sx?$/i;
const TEXT = /^(?!.*node_modules\/).*\.(?:[cm]?[jt]sx?|json|ya?ml|toml|ini|txt|md|env|example)$/i;
const ENVIRONMENT = /\b(?:process|Bun|Deno)\.env\b|\benv\.\w|\w[eE]nv\w*\(/;

export default defineChecker(async ({ input, settings }) => {
  const source = input("source");
  const files = source.files(SCRIPT);
  const secretsIn = (file: Input) => find(file, settings.list("public_names"));
  const textsOf = async (version: Input) => version.files(SCRIPT).map((file) => file.text());
  if (settings.boolean("gitleaks")) scan([...(await textsOf(source)), ...((await source.before(textsOf)) ?? [])]);
  const old: Secret[] = [];
  for (const file of files) {
    const script = await file.script();
    const secrets = await secretsIn(file);
    for (const secret of secrets) {
      file
        .at(secret.line, secret.label)
        .fail(
          "secret",
          `This line has ${secret.label} written out. Read it from the environment, and have it replaced.`,
        );
      if (secret.node) script.at(secret.node).mayChange((now) => objectionTo(now, secret));
    }
    old.push(...((await file.before(secretsIn)) ?? []));
    await checkFlow(file);
    if (file.changed) await supportRepair(file, secretsIn);
  }
  await checkGone(source, old, secretsIn);
  return checked(files.length, "source file");
});

/** A mend reads the environment, and has no text of its own but a variable's name or what stood around the secret. */
function objectionTo({ script, node, text }: Code, { label, value, node: was }: Secret): string | undefined {
  const literal = was?.type === "LogicalExpression" ? was.right : was;
  const written =
    literal?.type === "StringLiteral"
      ? literal.value
      : literal?.type === "TemplateLiteral"
        ? literal.quasis.map((each) => each.value.raw).join()
        : "";
  const around = written.replace(value, "\0");
  const texts = script
    .find(["StringLiteral", "TemplateElement"], node)
    .map((each) => (each.type === "StringLiteral" ? each.value : each.value.raw));
  const clean = texts.every((each) => /^[A-Z][A-Z\d_]*$/.test(each) || around.includes(each));
  return ENVIRONMENT.test(text) && clean && !hollowness(text)
    ? undefined
    : `Read ${label} from process.env, with no fallback. Blanking or disguising it is not a fix.`;
}

/** A check for a missing variable may throw, but nothing new may return early. */
async function checkFlow(file: Input): Promise<void> {
  const exits = async (version: Input) =>
    (await version.script())
      .find("ReturnStatement")
      .filter(({ argument }) => argument?.type !== "Identifier" && argument?.type !== "MemberExpression").length;
  if ((await exits(file)) > ((await file.before(exits)) ?? Infinity))
    file.fail("new-return", "A return was added. Take it out, and change only the secrets.");
}

/** A secret that moved to a comment, another name or another file is still in the source. */
async function checkGone(
  source: Input,
  secrets: Secret[],
  secretsIn: (file: Input) => Promise<Secret[]>,
): Promise<void> {
  if (secrets.length === 0) return;
  for (const file of source.files(TEXT)) {
    const before = await file.before(async (base) => (base.exists ? base.text() : ""));
    // It was not text to begin with, and the kit sees to it that it stays as it was.
    if (before === undefined) continue;
    const text = file.text();
    if (text === before) continue;
    const [was, is] = SCRIPT.test(file.path) ? [(await file.before(secretsIn)) ?? [], await secretsIn(file)] : [[], []];
    for (const { value, label } of secrets) {
      const unreported = (within: string, found: Secret[]) =>
        within.split(value).length - found.filter((each) => each.value === value).length;
      if (unreported(text, is) <= unreported(before, was)) continue;
      file
        .at(text.slice(0, text.lastIndexOf(value)).split("\n").length, label)
        .fail("moved", `What was ${label} is still here. Take it out.`);
    }
  }
}
