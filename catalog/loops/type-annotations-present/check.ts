import { checked, defineChecker, type Input, type Script, supported } from "@bounded-loops/kit";
import { type Exported, exportedFunctions } from "./exported.ts";
import { judge, withoutTags, withoutTypes } from "./review.ts";
import { annotated, documented } from "./slots.ts";

const SCRIPT = /^(?!(?:.*\/)?(?:node_modules|fixtures?|__fixtures__)\/|.*\.min\.js$).*\.[cm]?[jt]sx?$/i;
const NO_TYPE = /^(?:any|any\[\]|(?:Array|Promise)<any>|Function|\*|\?|tbd|todo|fixme)$|^any *\||\| *any$/i;
const VAGUE = /^(?:unknown|never|object|\{ *\})$/i;

export default defineChecker(async ({ input, settings }) => {
  let count = 0;
  for (const file of input("source").files(SCRIPT)) {
    const { script, functions, silencers } = await read(file);
    const before = await file.before(read);
    const known = new Set(before?.functions.flatMap(({ slots }) => slots.map(({ title, type }) => title + type)));
    script.seal();
    if (before && silencers > before.silencers)
      file.fail("silenced", "A comment that silences the compiler was added. Take it out.");
    for (const { slots, node } of functions) {
      for (const { title, at, type, annotation } of slots) {
        if (!type && at === node && !settings.boolean("results")) continue;
        const meant = meaningOf(script, type ?? "");
        const isNew = before && !known.has(title + type);
        const fault = !type
          ? "has no type"
          : (NO_TYPE.test(meant) && (isNew || !settings.boolean("allow_any"))) ||
              (isNew && dodges(script, node, meant, at === node))
            ? `has the type ${type}, which does not describe it`
            : undefined;
        if (!fault) continue;
        script.at(at).fail("untyped", `${title} ${fault}. Give it the type that the code shows.`);
        if (annotation) script.at(annotation).mayChange(() => undefined);
      }
    }
    const after = before && file.changed ? await file.after(read) : undefined;
    if (before && after) review(file, before, after);
    count += functions.length;
  }
  return checked(count, "exported function");
});

type Module = Awaited<ReturnType<typeof read>>;

function review(file: Input, before: Module, after: Module): void {
  const old = new Map(before.functions.flatMap(({ slots }) => slots.map((slot) => [slot.title, slot])));
  const added = after.functions.flatMap((owner) =>
    owner.slots
      .filter(({ title, type }) => type && type !== old.get(title)?.type)
      .map((slot) => ({ ...slot, judged: judge(after.script, before.script, owner, owner.slots, slot) })),
  );
  for (const { title, type, at, judged } of added) {
    if (judged.is !== "wrong" || file.text() === before.text) continue;
    file.fail(
      `wrong:${title}`,
      `${title}, at line ${at.loc?.start.line}, is ${judged.shown} by its code, and not ${type}.`,
    );
  }
  file.mustCompile(
    added.flatMap(({ title, type, at, judged }) =>
      judged.is === "compiled" ? { message: `${title} is now ${type}`, line: at.loc?.start.line } : [],
    ),
  );
  const sound = added.filter(({ judged }) => judged.is === "shown" || judged.is === "compiled");
  const replaced = added.flatMap(({ title }) => old.get(title) ?? []);
  if (withoutTypes(before.script, replaced) !== withoutTypes(after.script, added)) return;
  const onlyTags = withoutTags(before.text) === withoutTags(after.text);
  file.supportedBy(({ was, now }) => {
    const isCode = "node" in (now ?? was ?? {});
    return sound.length === added.length && (isCode || onlyTags) ? supported : undefined;
  });
}

async function read(file: Input) {
  const [script, text] = [await file.script(), file.text()];
  const slotsOf = (each: Exported) =>
    /\.[cm]?jsx?$/i.test(file.name) && !/^\W*@flow\b/m.test(text)
      ? documented(script, each, text)
      : annotated(script, each);
  const functions = exportedFunctions(script).map((each) => ({ ...each, slots: slotsOf(each) }));
  return { script, text, functions, silencers: text.split(/@ts-(?:nocheck|ignore|expect-error)/).length };
}

/** Looks through the file's own aliases. */
function meaningOf(script: Script, type: string, hops = 10): string {
  const declarations = script.program.body.map((each) =>
    each.type === "ExportNamedDeclaration" ? each.declaration : each,
  );
  const alias = declarations.find((each) => each?.type === "TSTypeAliasDeclaration" && each.id.name === type);
  return alias?.type === "TSTypeAliasDeclaration" && hops > 0
    ? meaningOf(script, script.at(alias.typeAnnotation).text, hops - 1)
    : type;
}

/** Whether a new type plainly ignores the code: a vague one that nothing narrows, or no result where one is returned. */
function dodges(script: Script, node: Exported["node"], type: string, isResult: boolean): boolean {
  if (VAGUE.test(type)) return !/\b(?:typeof|instanceof|isArray|throw|JSON|String)\b/.test(script.at(node).text);
  if (!isResult || !/^(?:void|undefined|Promise<void>)$/.test(type) || node.type === "TSDeclareFunction") return false;
  const own = script
    .find("ReturnStatement", node)
    .filter((each) => script.ancestors(each).find((around) => "params" in around) === node);
  const results = node.body.type === "BlockStatement" ? own.flatMap(({ argument }) => argument ?? []) : [node.body];
  return results.some((each) => /Literal$|^(?:Binary|Object|Array)Expression$/.test(each.type));
}
