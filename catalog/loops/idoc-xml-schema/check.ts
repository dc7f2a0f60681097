import {
  agreed,
  amountOf,
  checked,
  conform,
  defineChecker,
  type Element,
  type Form,
  forms,
  inForm,
  mustBe,
  quote,
} from "@bounded-loops/kit";

const name = (max: number): Form => ({
  wanted: `a name of at most ${max} characters`,
  accepts: (text) => !/^0+$/.test(text) && forms.text({ max }).accepts(text),
});
const capitals = (shape: RegExp, wanted: string): Form => ({
  wanted,
  accepts: (text) => shape.test(text),
  read: ({ text }) => text.toUpperCase(),
});
const PARTNER_TYPE = capitals(/^[A-Z][A-Z\d]?$/, "a partner type such as LS, KU or LI");
const CONTROL: Record<string, Form> = {
  TABNAM: capitals(/^EDI_DC40(?:_U)?$/, "EDI_DC40"),
  DIRECT: {
    ...forms.oneOf(["1", "2"], { 1: ["outbound", "01"], 2: ["inbound", "02"] }),
    wanted: "1 for outbound or 2 for inbound",
  },
  IDOCTYP: name(30),
  MESTYP: name(30),
  SNDPOR: name(10),
  SNDPRT: PARTNER_TYPE,
  SNDPRN: name(10),
  RCVPOR: name(10),
  RCVPRT: PARTNER_TYPE,
  RCVPRN: name(10),
};
const QUANTITY: Form = {
  wanted: "a number other than zero, with a point for decimals",
  accepts: (text) => /^(?=.*[1-9])\d*\.?\d+-?$/.test(text),
  read: (value) => amountOf(value)?.toFixed(),
};

/** The header and item segments of common basic types, and the field that an item cannot do without. */
const LAYOUTS = [
  { types: /^(?:ORDERS|INVOIC)\d/, header: "E1EDK01", item: "E1EDP01", field: "MENGE" },
  { types: /^DELVRY\d/, header: "E1EDL20", item: "E1EDL24", field: "POSNR" },
  { types: /^WMMBID\d/, header: "E1MBXYH", item: "E1MBXYI", field: "BWART" },
];

/** The sound fields of a control record. */
type Control = Record<string, string | undefined>;

export default defineChecker(async ({ input, settings }) => {
  const idocs = (await input("idoc").xml()).find("IDOC");
  const before = (await input("idoc").before((base) => base.xml()))?.find("IDOC") ?? idocs;
  const kinds = [...new Map(idocs.map(soundFields).map((control) => [JSON.stringify(control), control])).values()];
  for (const [index, idoc] of idocs.entries()) {
    checkControl(idoc, `IDoc ${index + 1}`, settings.list("required"), kinds);
    checkSegments(idoc, `IDoc ${index + 1}`);
  }
  if (dataSegments(idocs).length > dataSegments(before).length)
    idocs[0]?.fail("invented", "A data segment was added. Take it out: business data comes from the sending system.");
  return checked(idocs.length, "IDoc");
});

const controlOf = (idoc: Element) => idoc.find("EDI_DC40")[0];
const segmentsOf = (idoc: Element) => idoc.children.filter((each) => each.name !== "EDI_DC40");

const dataSegments = (idocs: Element[]) =>
  idocs
    .flatMap(segmentsOf)
    .flatMap((each) => each.find())
    .filter(({ children, attributes }) => children.length > 0 || attributes.has("SEGMENT"));

const soundFields = (idoc: Element): Control =>
  Object.fromEntries(
    Object.entries(CONTROL).map(([field, form]) => [field, inForm(controlOf(idoc)?.field(field), form)]),
  );

/** What a field is in the IDocs that have this one's other partners, ports and message type. */
function amongPeers(field: string, own: Control, kinds: Control[]): string | undefined {
  const fits = (other: Control) =>
    Object.keys(CONTROL).every((key) => key === "IDOCTYP" || !own[key] || !other[key] || own[key] === other[key]);
  return agreed(kinds.filter(fits).map((other) => other[field]));
}

function checkControl(idoc: Element, title: string, required: string[], kinds: Control[]): void {
  const control = controlOf(idoc);
  if (!control || idoc.children[0] !== control || idoc.find("EDI_DC40").length > 1) {
    idoc.fail("no-control", `${title} has to start with its one control record. Put EDI_DC40 first.`);
    if (!control) return;
  }
  // The element around an IDoc is named for its extension if it has one, and else for its basic type.
  const root = /^[A-Z_]+\d\d$/.exec(idoc.parent?.name ?? "")?.[0];
  const basic = control.field("CIMTYP").text === root ? undefined : root;
  const fixed: Control = { TABNAM: "EDI_DC40", IDOCTYP: basic };
  const own = soundFields(idoc);
  for (const field of new Set([...Object.keys(CONTROL), ...required])) {
    const value = control.field(field);
    if (own[field] === value.text || (value.blank && !required.includes(field))) continue;
    const text = fixed[field] ?? amongPeers(field, own, kinds);
    conform(value, CONTROL[field] ?? forms.text(), {
      text,
      by: fixed[field] ? "the file's structure" : "the other IDocs",
    });
  }
  const type = control.field("IDOCTYP");
  if (!basic || !own.IDOCTYP || type.text === basic) return;
  type.fail("other-type", `IDOCTYP of ${title} is ${quote(type.text)}, but the file holds ${basic}. Make them agree.`);
  type.supportedBy(mustBe(basic, "the root element"));
}

function checkSegments(idoc: Element, title: string): void {
  const type = controlOf(idoc)?.field("IDOCTYP").text || (idoc.parent?.name ?? "");
  const layout = LAYOUTS.find(({ types }) => types.test(type));
  const lacks = (what: string) =>
    idoc.fail(`no-${what}`, `${title} has no ${what} with data in it. Send it again from its source.`);
  if (!layout) {
    if (!segmentsOf(idoc).some(({ text }) => text)) lacks("segment");
    return;
  }
  if (!idoc.find(layout.header).some(({ text }) => text)) lacks(`${layout.header} header`);
  const items = idoc.find(layout.item);
  if (items.length === 0) lacks(`${layout.item} item`);
  for (const item of items) conform(item.field(layout.field), QUANTITY);
}
