import {
  agreed,
  checked,
  type Data,
  defineChecker,
  type Evidence,
  groupBy,
  type Input,
  quote,
  supported,
  type Value,
  wordsOf,
} from "@bounded-loops/kit";

const DEPENDENCIES = ["depends on", "dependencies", "requires", "uses"];
/** The customer's name ranges, lock objects included, and registered namespaces. The rest is SAP's, and in every system. */
const CUSTOM = /^(?:E?[YZ]|SAP[LM][YZ]|\/\w+\/)/;
const WRITTEN = /^(?:(?:R3TR|LIMU)[\s/:]+)?(?:([A-Z][A-Z\d]{3})(?:[\s:]+|\/))?([\w/$=~-]+(?: +[\w~]+)?)$/;

interface Entry {
  at: Value;
  type: string;
  name: string;
}

export default defineChecker(async ({ input, truth, settings }) => {
  const { list, objects, needs } = await read(input("manifest"));
  const before = (await input("manifest").before(read)) ?? { objects, needs };
  const target = truth("target");
  const listed = /^[^#\n]*\w/m.test(target.text().replace(/#.*/g, ""))
    ? (await target.lines({ comment: /#.*/ })).lines
    : [];
  const present = listed.flatMap((line) => entryOf(line, line.text));

  const isMet = among([...objects, ...present]);
  const standard = settings.list("standard_namespaces").map((name) => name.toUpperCase());
  const isCustom = ({ name }: Entry) => CUSTOM.test(name) && !standard.some((space) => name.startsWith(space));
  const missing = needs.filter((each) => isCustom(each) && !isMet(each));
  for (const need of missing) {
    const fault = `${titleOf(need)} is needed, but neither the request nor the target has it.`;
    need.at.fail("not-listed", `${fault} Add it to the objects.`);
    list.mayGrow();
  }
  list.supportedBy(asNeeded(missing, list));

  const [wasListed, wasNeeded, isNeeded] = [among(before.objects), among(before.needs), among(needs)];
  for (const object of objects.filter((each) => !wasListed(each))) {
    if (!wasNeeded(object)) object.at.fail("unasked", `Nothing depended on ${titleOf(object)}. Take it out.`);
    else if (!object.type && before.objects.every(({ type }) => type))
      object.at.fail("no-type", `${object.name} has no object type. Give it one, like the others.`);
  }
  for (const need of before.needs.filter((each) => !isNeeded(each)))
    list.fail("dropped", `The dependency on ${titleOf(need)} is gone. Put it back.`);
  return checked(objects.length, "object");
});

/** Supports the fields of a new object. That its name and type belong together is checked on the edited file. */
function asNeeded(missing: Entry[], list: Data): Evidence {
  const byName = groupBy(missing, ({ name }) => name);
  const types = new Set(missing.every(({ type }) => type) ? missing.map(({ type }) => type) : []);
  const program = agreed(list.items.map((item) => item.get("pgmid").text));
  return ({ before, after, path: [field, deeper], reordered }) => {
    if (before !== undefined || after === undefined || deeper || reordered) return undefined;
    if (field && !/name|type|object|pgmid|depend|requires|uses/i.test(field)) return undefined;
    if (field && DEPENDENCIES.includes(wordsOf(field).join(" "))) return after === "" ? supported : undefined;
    const [, type, name = ""] = WRITTEN.exec(after.toUpperCase()) ?? [];
    const isNeeded = byName.get(name)?.some((need) => !type || need.type === type);
    return isNeeded || types.has(after.toUpperCase()) || after === program ? supported : undefined;
  };
}

async function read(file: Input) {
  const manifest = await file.data();
  const list = manifest.kind === "list" ? manifest : manifest.get("objects", "object list", "e071");
  const needs = manifest.walk().flatMap((each) => each.getAll(...DEPENDENCIES).flatMap(({ items }) => items));
  return { list, objects: list.items.flatMap(entryIn), needs: needs.flatMap(entryIn) };
}

function entryIn(item: Data): Entry[] {
  if (item.kind !== "object") return item.required() ? entryOf(item, item.text) : [];
  const [type, name] = [
    item.get("type", "object type", "obj type"),
    item.get("name", "obj name", "object name", "object"),
  ];
  // In table E071, OBJECT is the type and OBJ_NAME the name.
  const kind = type.blank && item.get("object") !== name ? item.get("object") : type;
  if (!name.required() || (kind.kind !== "absent" && !kind.required())) return [];
  if (kind.blank || /^[A-Z][A-Z\d]{3}$/i.test(kind.text)) return entryOf(name, `${kind.text} ${name.text}`);
  kind.fail("not-a-type", `${kind.label} is ${quote(kind.text)}. Write SAP's four-character type, such as TABL.`);
  return [];
}

function entryOf(at: Value, text: string): Entry[] {
  const [, type = "", name] = WRITTEN.exec(text.trim().toUpperCase()) ?? [];
  if (name) return [{ at, type, name }];
  at.fail("not-an-object", `${quote(text)} is not an object. Write it like TABL ZORDERS.`);
  return [];
}

/** Objects of different types may share a name, so types are compared where both are given. */
function among(entries: Entry[]): (wanted: Entry) => boolean {
  const byName = groupBy(entries, ({ name }) => name);
  return ({ name, type }) => byName.get(name)?.some((each) => !type || !each.type || each.type === type) ?? false;
}

const titleOf = ({ type, name }: Entry) => `${type} ${name}`.trim();
