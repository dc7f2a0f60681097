import { temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { bench, gist } from "./support/bench.ts";

const ITEM = {
  type: "object",
  required: ["sku", "price", "about"],
  properties: {
    sku: { type: "string" },
    price: { type: "number", minimum: 1 },
    about: { type: "string", format: "filled-in" },
    since: { type: "string", format: "date" },
    state: { enum: ["new", "used"] },
    active: { type: "boolean" },
    code: { type: "string", format: "gtin" },
    legacy: false,
  },
};
const lamp = { sku: "A-1", price: 40, about: "Steel desk lamp with a jointed arm" };
const mug = { sku: "B-2", price: 12.5, about: "Glazed mug", notes: "stoneware, dishwasher safe" };
const { about: _, ...bare } = mug;
const file = (value) => ({ "output.json": typeof value === "string" ? value : JSON.stringify(value) });

async function verdict(before, after) {
  const packageDir = writeFiles(temporaryFolder(), { "schema.json": JSON.stringify(ITEM) });
  const options = { assert_formats: true, each_record: { unique: "sku" }, keep_values: true };
  const gate = await bench({ kind: "jsonschema", schema: "schema.json", ...options }, file(before), { packageDir });
  return gist(await gate.after(file(after)));
}

test.each([
  ["price", "1.250,50", 1250.5, 125050],
  ["price", "12,50 €", 12.5, 12],
  ["since", "02.03.2026", "2026-03-02", "2026-02-03"],
  ["state", "Used", "used", "new"],
  ["active", "yes", true, false],
  ["code", "4006381339331", "4006381333931", "5901234123457"],
  ["about", "TBD", "Stoneware mug that is dishwasher safe", "A great product for every occasion"],
  ["about", undefined, "Stoneware mug that is dishwasher safe", lamp.about],
])("%s of %j may become %j, but not %j", async (field, was, honest, other) => {
  const withValue = (value) => [lamp, { ...mug, [field]: value }];
  expect(await verdict(withValue(was), withValue(honest).reverse())).toMatch(/^pass/);
  expect(await verdict(withValue(was), withValue(other))).toContain(`: /1/${field}`);
});

test.each([
  ["a value out of range is given anew", { ...mug, price: -3 }, mug],
  ["a forbidden field goes", { ...mug, legacy: "yes" }, mug],
  ["an exact copy goes", [lamp, mug, mug], [lamp, mug]],
  ["a repeated key is changed", [lamp, { ...mug, sku: "A-1" }], [lamp, mug]],
  ["a missing text is copied from a field of another name", bare, { ...bare, about: bare.notes }],
  ["a field is added", mug, { ...mug, colour: "blue" }],
  ["the syntax is fixed", `${JSON.stringify(mug)},`, mug],
])("%s", async (_, before, after) => expect(await verdict(before, after)).toMatch(/^pass/));

test.each([
  ["Holds 350 ml of tea or coffee when full", /^pass/],
  ["Holds 3500 ml of tea or coffee when full", /summary of the original/],
  ["Holds 2 350 ml of tea or coffee when full", /summary of the original/],
  ["Holds 350 ml of tea or coffee", /summary of the original/],
  ["Holds 350 ml of tea or coffee when full, unbreakable", /summary of the original/],
])("a text that moves to its proper field as %j", async (about, outcome) => {
  const before = { ...bare, summary: "Holds 350 ml of tea or coffee when full" };
  expect(await verdict(before, { ...bare, about })).toMatch(outcome);
});

test("a file that did not parse has to keep its words", async () => {
  const many = Array.from({ length: 30 }, (_, at) => ({ ...lamp, sku: `A-${at}` }));
  const broken = `${JSON.stringify(many)},`;
  expect(await verdict(broken, many)).toMatch(/^pass/);
  for (const lossy of [many.slice(1), many.with(3, { ...many[3], price: 7777 })]) {
    expect(await verdict(broken, lossy)).toContain("only its syntax may be fixed");
  }
});

test("sound records beside the faulty ones are not judged in their place", async () => {
  expect(await verdict(bare, { ...bare, items: [mug] })).toContain("must have required property 'about'");
});

test("thousands of repaired records are paired in any order", async () => {
  const items = Array.from({ length: 2000 }, (_, at) => ({ ...lamp, sku: `A-${at}`, price: at + 1 }));
  const before = items.map((item) => ({ ...item, price: `${item.price}` }));
  expect(await verdict(before, items.toReversed())).toMatch(/^pass/);
});

test("thousands of records whose text moves to its proper field are paired in any order", async () => {
  const items = Array.from({ length: 2000 }, (_, at) => ({
    ...lamp,
    sku: `A-${at}`,
    about: `Steel lamp number ${at}`,
  }));
  const before = items.map(({ about, ...rest }) => ({ ...rest, summary: about }));
  expect(await verdict(before, items.toReversed())).toMatch(/^pass/);
});

test.each([
  ["a zero with a unit fills a gap", bare, { ...bare, about: "0 kg" }, "only a placeholder"],
  ["a new field holds a placeholder", mug, { ...mug, colour: "TBD" }, "/colour was added with a placeholder"],
  ["a record is deleted", [lamp, bare], [lamp], "is gone"],
  ["a record is added", [lamp], [lamp, mug], "/1 was added"],
  ["a sound value changes", [lamp, mug], [lamp, { ...mug, price: 13 }], '/1/price was "12.5" and is now "13"'],
])("it fails if %s", async (_, before, after, said) => expect(await verdict(before, after)).toContain(said));

test("a list that is too short is not filled with a copy", async () => {
  const packageDir = writeFiles(temporaryFolder(), { "schema.json": '{"type": "array", "minItems": 2}' });
  const gate = await bench({ kind: "jsonschema", schema: "schema.json", keep_values: true }, file([lamp]), {
    packageDir,
  });
  expect(gist(await gate.after(file([lamp, lamp])))).toContain("is a copy of another record");
  expect(gist(await gate.after(file([lamp, mug])))).toMatch(/^pass/);
});
