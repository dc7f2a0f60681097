import { symlinkSync } from "node:fs";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";
import { OutOfTime, withinTime } from "../src/jsonschema/check.ts";
import { compileSchema } from "../src/jsonschema/compile.ts";
import { bench, gist, makeGate } from "./support/bench.ts";

const json = (value) => JSON.stringify(value, null, 2);
const packageWith = (schema, more = {}) =>
  writeFiles(temporaryFolder(), { "schema.json": typeof schema === "string" ? schema : json(schema), ...more });
const gateOn = (schema, files, options = {}, more = {}) =>
  bench({ kind: "jsonschema", schema: "schema.json", ...options }, files, { packageDir: packageWith(schema, more) });
const verdictOn = async (schema, value, options = {}, more = {}) =>
  (await gateOn(schema, { "output.json": json(value) }, options, more)).first;
const yamlVerdict = async (schema, text) => (await gateOn(schema, { "a.yml": text }, { file: "a.yml" })).first;

const ITEM = {
  type: "object",
  required: ["sku", "price"],
  additionalProperties: false,
  properties: { sku: { pattern: "^[A-Z]\\-\\d+$" }, price: { multipleOf: 0.01, minimum: 0 }, unit: { enum: ["kg"] } },
};
const FEED = { type: "object", properties: { items: { type: "array", items: ITEM } } };

describe("findings", () => {
  test("a missing file fails, and one that fits passes", async () => {
    const { first, after } = await gateOn(FEED, {});
    expect(gist(first)).toBe("fail: output.json does not exist");
    const verdict = await after({ "output.json": json({ items: [{ sku: "A-1", price: 19.99 }] }) });
    expect(verdict).toMatchObject({ status: "pass", checked: 1 });
  });

  test("each gives the place, the rule, the value and the line in JSON", async () => {
    const { findings } = await verdictOn(FEED, {
      items: [{ sku: "A-1", price: -1, unit: "lb", size: 3 }, { price: 1 }],
    });
    expect(findings.map(({ file, line, message }) => `${file}:${line} ${message}`)).toEqual([
      "output.json:7 /items/0 must not have property 'size'",
      "output.json:5 /items/0/price must be >= 0, got -1",
      'output.json:6 /items/0/unit must be one of ["kg"], got "lb"',
      "output.json:9 /items/1 must have required property 'sku'",
    ]);
  });

  test("and in every document of a YAML file, with merge keys", async () => {
    const { findings } = await yamlVerdict(ITEM, "sku: A-1\nprice: 1\n---\n<<: {sku: B-2}\n\nprice: -2\n---\n");
    expect(findings).toEqual([
      { id: "2:/price:minimum", message: "/price must be >= 0, got -2", file: "a.yml", line: 6 },
    ]);
  });

  test.each([
    ["a byte-order mark and CRLF", '\ufeff{\r\n"items": []\r\n}\r\n', "pass"],
    ["a trailing comma", '{\n"items": [],\n}', "fail: output.json is not valid JSON", 3],
    ["a Markdown fence", "```json\n{}\n```", "fail: output.json is not valid JSON", 1],
    ["nothing", " \n", "fail: output.json is empty"],
    ["binary", Buffer.from([0x50, 0x4b, 3, 4, 0, 0]), "fail: output.json is not text"],
  ])("a file with %s", async (_, content, expected, line = undefined) => {
    const { first } = await gateOn(FEED, { "output.json": content });
    expect(gist(first)).toContain(expected);
    expect(first.findings?.[0].line).toBe(line);
  });

  test("a property that every object inherits is not present", async () => {
    expect((await verdictOn({ required: ["constructor"] }, {})).status).toBe("fail");
  });
});

describe("schemas", () => {
  const draft = (name) => `https://json-schema.org/draft/${name}/schema`;
  const PAIR = [{ type: "string" }, { type: "number" }];

  test.each([
    ["draft 7", { $schema: "http://json-schema.org/draft-07/schema#", items: PAIR }],
    ["draft 7 over https", { $schema: "https://json-schema.org/draft-07/schema", items: PAIR }],
    ["2019-09", { $schema: draft("2019-09"), items: [PAIR[0]], unevaluatedItems: PAIR[1] }],
    ["2020-12", { $schema: draft("2020-12"), prefixItems: PAIR }],
    ["no draft, written as the latest", { prefixItems: PAIR }],
    ["no draft, written as draft 7", { items: PAIR }],
    ["ajv's $async", { $async: true, prefixItems: PAIR }],
  ])("%s", async (_, schema) => {
    expect((await verdictOn(schema, ["a", 1])).status).toBe("pass");
    expect((await verdictOn(schema, ["a", "b"])).status).toBe("fail");
  });

  test("formats are asserted only on request", async () => {
    expect((await verdictOn({ format: "date" }, "2024-02-30")).status).toBe("pass");
    expect((await verdictOn({ format: "date" }, "2024-02-30", { assert_formats: true })).status).toBe("fail");
  });

  test.each([{}, { $id: "https://example.com/schemas/feed.json" }])("a $ref finds a file beside it: %o", async (id) => {
    const more = { "parts/price.yaml": "$ref: ../plus.json", "plus.json": '{"minimum": 0}' };
    expect(gist(await verdictOn({ ...id, $ref: "parts/price.yaml" }, -1, {}, more))).toContain("must be >= 0");
  });

  test.each([
    ["{", /not valid JSON/],
    ["[]", /must hold an object/],
    [{ type: "strng" }, /type must be equal to one of/],
    [{ pattern: "(" }, /Invalid regular expression/],
    [{ $schema: "http://json-schema.org/draft-04/schema#" }, /Use draft 7, 2019-09 or 2020-12/],
    [{ $ref: "other.json" }, /there is no file other.json/],
    [{ $ref: "https://example.invalid/s.json" }, /is not fetched/],
  ])("a broken one is refused before the run: %j", async (schema, message) => {
    const making = makeGate({ kind: "jsonschema", schema: "schema.json" }, packageWith(schema));
    await expect(making).rejects.toThrow(Refusal);
    await expect(making).rejects.toThrow(message);
  });

  test("one outside the package is refused", async () => {
    const [inside, outside] = [temporaryFolder(), packageWith({})];
    symlinkSync(path.join(outside, "schema.json"), path.join(inside, "schema.json"));
    await expect(makeGate({ kind: "jsonschema", schema: "schema.json" }, inside)).rejects.toThrow(/no file/);
    await expect(makeGate({ kind: "jsonschema", schema: "../schema.json" }, inside)).rejects.toThrow(/stays inside/);
  });

  test("without a package it is the base's, and protected", async () => {
    const spec = { kind: "jsonschema", schema: "./s.json" };
    const { gate, after } = await bench(spec, { "s.json": '{"type": "array"}', "output.json": "{}" });
    expect(gate.protects).toEqual(["/s.json"]);
    expect((await after({ "s.json": "{}" })).status).toBe("fail");
    expect(gist((await bench(spec, {})).first)).toMatch(/^error: .*there is no file s.json/);
  });
});

describe("limits", () => {
  test("size and nesting", async () => {
    const { after } = await gateOn({}, {});
    expect(gist(await after({ "output.json": `"${"x".repeat(2 ** 24)}"` }))).toMatch(/^fail: .*limit of 16 MB/);
    expect(gist(await after({ "output.json": "[".repeat(1e5) + "]".repeat(1e5) }))).toMatch(/^fail: .*200 levels/);
    expect((await yamlVerdict({}, "[".repeat(2e4) + "]".repeat(2e4))).status).toBe("fail");
  });

  test("aliases that multiply or go in a circle", async () => {
    const levels = Array.from({ length: 12 }, (_, at) => `- &a${at + 1} [${Array(9).fill(`*a${at}`)}]`);
    expect(gist(await yamlVerdict({}, ["- &a0 x", ...levels].join("\n")))).toMatch(/^fail: .*aliases/);
    expect((await yamlVerdict({}, "&a [*a]")).status).toBe("fail");
  });

  test("a pattern that backtracks without end is interrupted", async () => {
    const validate = await compileSchema("s.json", async () => Buffer.from('{"pattern": "^(a+)+$"}'), false);
    expect(() => withinTime(() => validate(`${"a".repeat(80)}!`), 0.05)).toThrow(OutOfTime);
  });
});

describe("keep_records", () => {
  const [good, bad, fixed] = [
    { sku: "A-1", price: 1 },
    { sku: "B-2", price: -1 },
    { sku: "B-2", price: 1 },
  ];
  const feed = (...items) => ({ "output.json": json({ items }) });

  test("deleting the record at fault is not a fix, and nor is copying another", async () => {
    const { after } = await gateOn(FEED, feed(good, bad), { keep_records: true });
    expect(gist(await after(feed(good)))).toContain("/items had 2 records and now has 1");
    expect((await after(feed(good, good))).status).toBe("fail");
    expect((await after({ "output.json": "{}" })).status).toBe("fail");
    expect((await after(feed(fixed, good))).status).toBe("pass");
  });

  test("records within records are kept too", async () => {
    const orders = (...lines) => ({ "output.json": json([{ lines }]) });
    const { after } = await gateOn({}, orders(good, bad), { keep_records: true });
    expect(gist(await after(orders(good)))).toContain("/*/lines had 2 records and now has 1");
  });

  test("a list may be renamed, and an exact copy removed", async () => {
    const { after } = await gateOn(FEED, { "output.json": json({ Items: [good, good, bad] }) }, { keep_records: true });
    expect((await after(feed(good, fixed))).status).toBe("pass");
  });

  test("with a key, a record cannot be swapped for an invented one, but a faulty key can be fixed", async () => {
    const { after } = await gateOn(FEED, feed({ ...good, sku: "a1" }, bad), { keep_records: { key: "sku" } });
    expect(gist(await after(feed(good, { sku: "Z-9", price: 1 })))).toContain('the record whose sku is "B-2" is gone');
    expect((await after(feed(good, fixed))).status).toBe("pass");
  });

  test("the records may come from another file, which has to exist", async () => {
    const base = { "seed/feed.json": json({ items: [good, bad] }), ...feed(good) };
    expect((await gateOn(FEED, base, { keep_records: { from: "seed/feed.json" } })).first.status).toBe("fail");
    expect((await gateOn(FEED, base, { keep_records: { from: "seed/fed.json" } })).first.status).toBe("error");
  });
});
