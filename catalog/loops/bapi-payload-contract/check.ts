import { amountOf, checked, defineChecker, Entry, type Field, type Form, forms, removal } from "@bounded-loops/kit";

const NAMES = { HEADDATA: [], CLIENTDATA: [], CLIENTDATAX: [], MATERIALDESCRIPTION: [] };
/** A field that does as well as a required one. */
const STAND_INS: Record<string, string> = { MATERIAL: "MATERIAL_LONG", BASE_UOM: "BASE_UOM_ISO", LANGU_ISO: "LANGU" };

/** `misnamed` has the field's name in SAP's tables. */
const code = (length: number, ...misnamed: string[]): Field => ({
  wanted: `a code in capitals, of at most ${length} characters`,
  accepts: (text) => text.length <= length && !/[a-z]/.test(text) && forms.text().accepts(text),
  read: ({ text }) => text.toUpperCase(),
  kind: "string",
  misnamed,
});
const flag = forms.oneOf(["X"], { X: ["true", "yes", "y", "1"] });
const weight: Form = {
  wanted: "a weight with a decimal point and at most three decimals",
  accepts: (text) => /^\d{1,10}(?:\.\d{1,3})?$/.test(text),
  read: (value) => amountOf(value)?.toFixed(),
};

const HEAD = {
  MATERIAL: code(18, "MATNR"),
  MATERIAL_LONG: code(40),
  IND_SECTOR: code(1, "MBRSH"),
  MATL_TYPE: code(4, "MTART", "MATERIAL_TYPE"),
};
const CLIENT = {
  MATL_GROUP: code(9, "MATKL"),
  OLD_MAT_NO: forms.text({ max: 18 }),
  BASE_UOM: code(3, "MEINS"),
  BASE_UOM_ISO: code(3),
  DIVISION: code(2, "SPART"),
  NET_WEIGHT: { ...weight, misnamed: ["NTGEW"] },
  UNIT_OF_WT: code(3, "GEWEI"),
  UNIT_OF_WT_ISO: code(3),
};

export default defineChecker(async ({ input, settings }) => {
  const required = settings.list("required");
  const calls = await input("payload").records({ names: NAMES });
  for (const call of calls) {
    const [head, client, marks] = [part(call, "HEADDATA"), part(call, "CLIENTDATA"), part(call, "CLIENTDATAX")];
    const inHead = (name: string) => name in HEAD || name.endsWith("_VIEW");
    head.check(
      HEAD,
      needed(
        head,
        required.filter((name) => name in HEAD),
      ),
    );
    const views = required.filter((name) => name.endsWith("_VIEW"));
    checkFlags(
      head,
      head.names.filter((name) => name.endsWith("_VIEW")),
      views,
      "the data that the call has",
    );

    const texts = client.check(
      CLIENT,
      needed(
        client,
        required.filter((name) => !inHead(name)),
      ),
    );
    // SAP drops a field that is given but not marked, without an error.
    const others = client.names.filter((name) => !client.get(name).blank && /^[A-Z_\d]+$/.test(name));
    const isOldName = (name: string) => Object.values<Field>(CLIENT).some(({ misnamed }) => misnamed?.includes(name));
    const given = [...Object.keys(texts), ...others.filter((name) => !isOldName(name))];
    checkFlags(marks, marks.names, given, "CLIENTDATA");

    for (const item of call.data("MATERIALDESCRIPTION")?.items ?? []) {
      const description = new Entry(item, { exact: true });
      const fields = {
        LANGU: forms.text({ max: 1 }),
        LANGU_ISO: code(2),
        MATL_DESC: { ...forms.text({ max: 40 }), misnamed: ["MAKTX"] },
      };
      description.check(fields, needed(description, ["LANGU_ISO", "MATL_DESC"]));
    }
  }
  return checked(calls.length, "call");
});

const part = (call: Entry, name: string) => new Entry(call.get(name), { exact: true });
const needed = (entry: Entry, names: string[]) => names.filter((name) => entry.get(STAND_INS[name] ?? "").blank);

/** Each flag is `X` or empty, and those in `set` are `X`. */
function checkFlags(entry: Entry, names: string[], set: string[], by: string): void {
  const isOff = (name: string) => /^(?:false|no|n|0)$/i.test(entry.get(name).text);
  for (const name of new Set([...names, ...set])) {
    const value = entry.get(name);
    if (!isOff(name)) entry.check({ [name]: { ...flag, given: { text: "X", by } } }, set.includes(name) ? [name] : []);
    else if (set.includes(name))
      value.fail(
        "unmarked",
        `${value.label} is off, so SAP would not write the data. If that is meant, report a blocker.`,
      );
    else
      value
        .mayGo()
        .supportedBy(removal)
        .fail("form", `${value.label} is ${value.text}. Write "" for a flag that is off.`);
  }
}
