import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { basics, fails, loop, passes, supports } from "./loop.ts";

describe("a11y", () => {
  const a11y = loop("a11y");
  const page = (html) => ({ "signup.html": html });

  basics(a11y, { seed: /:19 <input id="email"> has no label/, wreck: "now hidden from screen readers" });

  test.each([
    '<HTML LANG="de-CH"><img src=a.png alt><input type=submit>',
    '<span id=a>Search</span><input aria-labelledby="a b"><button><svg><title>Go</title></svg></button>',
    "<label><input type=radio> None</label><svg role=img><title>Sales by month</title></svg>",
    '<label for=q><img src=q.png alt="Search"></label><input id=q>',
  ])("%s passes", (html) => passes(a11y.check(page(html))));

  test.each([
    ['<html lang="english"><p>Tea', "not a language tag"],
    ['<img src=a.png alt="a.png">', "says nothing"],
    ["<svg role=img alt=Sales></svg>", "has no text alternative"],
    ["<label><select><option>Light</select></label>", "has no label"],
    ["<label for=a>Town</label><input id=a>\n<input id=a>", ":2 <input"],
    ["<button><span aria-hidden=true>x</span></button>", "<button> has no label"],
  ])("%s fails", (html, saying) => fails(a11y.check(page(html)), saying));

  test("the text of another image is not a fix", () =>
    fails(a11y.fix(page((text) => text.replace(/The monthly[^"]*/, "Tea club home"))), "another image"));

  test("text may be wrapped in a label, and an icon beside text silenced", () =>
    passes(
      a11y.attempt(
        page('<label>Town <input></label><a href=/><img src=h.png alt="">Home</a>'),
        page("Town <input><a href=/><img src=h.png>Home</a>"),
      ),
    ));

  test.each([
    ["<input name=a>", "<input name=a type=hidden>"],
    ["<img src=a.png>", "<div aria-hidden=true><img src=a.png></div>"],
  ])("hiding %s is not a fix", (before, after) => fails(a11y.attempt(page(after), page(before)), "now hidden"));
});

describe("openapi-schema-valid", () => {
  const openapi = loop("openapi-schema-valid");
  const spec = (paths, head = "openapi: 3.1.0\ninfo: { title: Stock, version: v1 }") => ({
    "openapi.yaml": `${head}\npaths: ${paths}`,
  });
  const OK = "responses: { 204: { description: Deleted } }";

  basics(openapi, { seed: ":19 paths./orders/{orderId}.delete has no responses", wreck: "placeholder" });

  test.each([
    `{ /a: { summary: A, x-b: {}, get: { ${OK} } }, /b: { $ref: "#/paths/~1a" } }`,
    `{ "/a/{id}": { get: { parameters: [{ $ref: common.yaml#/id }], ${OK} } } }`,
    `{}\nwebhooks: { paid: { post: { x-example: { $ref: "#/no" }, ${OK} } } }`,
  ])("%s passes", (paths) => passes(openapi.check(spec(paths))));

  test.each([
    [`{ "/a/{id}": { get: { ${OK} } } }`, "does not declare {id}"],
    [`{ /a: { get: { operationId: a, ${OK} }, put: { operationId: a, ${OK} } } }`, "Another operation"],
    ["{ /a: { get: { responses: { 2xx: { description: Fine } } } } }", "Move it to 2XX"],
    [`{ /a: { get: { summery: A, ${OK} } } }`, "Move it to summary"],
  ])("%s fails", (paths, saying) => fails(openapi.check(spec(paths)), saying));

  test("a version that YAML reads as a number fails", () =>
    fails(
      openapi.check(spec(`{ /a: { get: { ${OK} } } }`, "openapi: 3.0.0\ninfo: { title: Stock, version: 1.0 }")),
      "has to be a string",
    ));

  test("a misspelt path may be renamed, but not dropped", async () => {
    const paths = (more) => spec(`{ /a: { get: { ${OK} } }, ${more} }`);
    await passes(openapi.attempt(paths(`/b: { put: { ${OK} } }`), paths(`b: { put: { ${OK} } }`)));
    await fails(openapi.attempt(paths(""), paths(`b: { put: { ${OK} } }`)), "paths.b is gone");
  });
});

describe("record-completeness", () => {
  const records = loop("record-completeness");
  const dataset = (text) => ({ "records.json": text });

  /** Runs the loop's worker on a dataset, and gives the dataset and any report after it. */
  function repair(text, laps) {
    const folder = mkdtempSync(path.join(tmpdir(), "records-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const [script, file, report] = ["repair.mjs", "records.json", "report"].map((name) => path.join(folder, name));
    writeFileSync(script, records.read("seed/repair.mjs"));
    writeFileSync(file, text);
    writeFileSync(report, "");
    for (let lap = 0; lap < laps; lap++) execFileSync(process.execPath, [script], { env: { BL_REPORT: report } });
    return { text: readFileSync(file, "utf8"), report: readFileSync(report, "utf8") };
  }

  basics(records, { seed: ":10 records[1] has no checksum", wreck: "is not the SHA-256" });

  test("the right checksums need no person", () => supports(records.fix()));

  test("the sum is of sorted, compact JSON", () => {
    const sum = createHash("sha256").update('{"a":[1.5," x"],"b":null}').digest("hex");
    return passes(records.check(dataset(`[{ "b": null, "checksum": "sha256:${sum}", "a": [1.50, " x"] }]`)));
  });

  test("three laps of the script make the fix", () =>
    expect(repair(records.read("seed/records.json"), 3).text).toBe(records.read("fix/records.json")));

  test("the script keeps the spelling of a person's file", async () => {
    const own = '\uFEFF[{"n":12345678901234567890,"in":{"checksum":null},"s":"} "}]\r\n';
    const { text } = repair(own, 1);
    expect(text.replace(/,"checksum": "\w{64}"/, "")).toBe(own);
    await passes(records.attempt(dataset(text), dataset(own)));
  });

  test("the script reports a mismatch as a blocker", () =>
    expect(repair('[{"a":1,"checksum":"ab"}]', 1).report).toContain("blocked"));
});
