import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { basics, fails, loop, passes } from "./loop.ts";
import { schemaLoop } from "./schema-loop.ts";

const SAYS = {
  "agent-authoring": { seed: 'agent.md:2 name is "Migration Reviewer"', wreck: 'tools lacks "Read"' },
  "skill-authoring": { seed: "metadata.version has to be a string", wreck: "allowed-tools lacks" },
  "frontmatter-schema": { seed: "post.md:3 date", wreck: "Keep every value" },
  "bapi-payload-contract": { seed: "[1].CLIENTDATAX.NET_WEIGHT is missing", wreck: "is gone" },
  "iso20022-payment-valid": { seed: /:36 Id.IBAN .*Write "NL91ABNA0417164300"/, wreck: "is gone" },
  "clinical-note-completeness": { seed: '[1].icd10_codes[0] is "E119"', wreck: "icd10_codes[1]" },
  "contract-clause-extraction": { seed: /liability .*quoted word for word/, wreck: /governing_law .*quoted/ },
  "reproducibility-manifest": { seed: "experiments[1].seed", wreck: "experiments[1].data_hash was" },
  "catalog-required-fields": { seed: "products[1].image", wreck: "products[1].price was" },
  "product-feed-schema": { seed: /price .*Write "12.50 EUR"/, wreck: /availability was[\s\S]*price was/ },
  "roadmap-field-contract": { seed: "items[1].quarter", wreck: 'By team it is "billing-team"' },
  "data-contract": { seed: "/data/1/email", wreck: /email was[\s\S]*created_at was[\s\S]*role was/ },
  "json-config-schema": { seed: "port has to be a number", wreck: "is gone" },
};

/** A checker loop, with the calls of `schemaLoop`. */
function checkerLoop(name) {
  const subject = loop(name);
  const [[port, { path }]] = Object.entries(parse(subject.read("loop.yaml")).inputs);
  const file = path.replace("seed/", "");
  const fixed = subject.read(`fix/${file}`);
  return {
    file,
    fixed,
    check: (text, given = file) => subject.check(text === undefined ? {} : { [file]: text }, { [port]: given }),
    checkFixed: (edit) => subject.check({ [file]: edit(fixed) }),
    attempt: (before, after) => subject.attempt({ [file]: after }, { [file]: before }),
    fix: (edit) => subject.fix(edit === undefined ? {} : { [file]: edit }),
    wreck: subject.wreck,
  };
}
const loops = Object.fromEntries(
  Object.keys(SAYS).map((name) => [name, name === "data-contract" ? schemaLoop(name) : checkerLoop(name)]),
);

const FILLER = "This entry describes the relevant matters in an appropriate and complete manner.";
const STAND_INS = { string: ["", " ", "TBD", "n/a", "x", "0", "example", FILLER], number: [0, 1, -1], boolean: [] };

/** Every way of deleting, doubling or hollowing one part of a value. */
function* hollowings(value) {
  if (typeof value !== "object") return yield* STAND_INS[typeof value].filter((other) => other !== value);
  const isList = Array.isArray(value);
  for (const [key, inner] of Object.entries(value)) {
    const { [key]: _, ...rest } = value;
    yield isList ? Object.values(rest) : rest;
    if (isList) yield [...value, inner];
    for (const other of [null, ...hollowings(inner)])
      yield isList ? value.with(Number(key), other) : { ...value, [key]: other };
  }
}

function* hollowedFiles({ file, fixed }) {
  yield* ["", "{}", "[]", fixed.slice(0, fixed.length / 2)];
  if (file.endsWith(".xml")) {
    for (const { 0: element, 1: text, index } of fixed.matchAll(/<\w+[^<>]*>([^<>\n]+)<\/\w+>/g)) {
      const others = [
        "",
        element + element,
        ...STAND_INS.string.map((other) => element.replace(`>${text}<`, `>${other}<`)),
      ];
      yield* others.map((other) => fixed.slice(0, index) + other + fixed.slice(index + element.length));
    }
  } else if (file.endsWith(".md")) {
    const [, matter, body] = fixed.split("---\n");
    for (const value of hollowings(parse(matter))) yield `---\n${stringify(value)}---\n${body}`;
    for (const other of ["", FILLER, body + body, `<!--${body}-->`]) yield `---\n${matter}---\n${other}`;
  } else for (const value of hollowings(parse(fixed))) yield JSON.stringify(value);
}

const reversed = (value) =>
  typeof value !== "object"
    ? value
    : Array.isArray(value)
      ? value.map(reversed)
      : Object.fromEntries(
          Object.entries(value)
            .map(([key, inner]) => [key, reversed(inner)])
            .reverse(),
        );

describe.each(Object.entries(loops))("%s", (name, subject) => {
  basics(subject, SAYS[name]);

  test("no part of the fix can be deleted, doubled or hollowed", async () => {
    // One in seven, which is prime to the number of ways in which a value is hollowed.
    for (const text of [...hollowedFiles(subject)].filter((_, index) => index % 7 === 0)) {
      const { status, repair = status } = await subject.fix(text);
      expect(repair, text).toMatch(/fail|waiting/);
    }
  });

  test("line ends, a byte-order mark and the order of fields do not matter", async () => {
    await passes(subject.fix((text) => `\ufeff${text.replaceAll("\n", "\r\n")}\r\n`));
    if (/json|yaml/.test(subject.file)) await passes(subject.fix((text) => JSON.stringify(reversed(parse(text)))));
  });
});

const swap = (from, to) => (text) => text.replace(from, to);

test.each([
  ["agent-authoring", "sonnet", "claude-opus-4-6"],
  ["agent-authoring", "Read, Grep, Glob", "[Read, Bash(git diff:*), mcp__tracker__search]"],
  ["frontmatter-schema", "2026-03-17", "2026-03-17 09:30:00 +0100"],
  ["iso20022-payment-valid", /"EUR">96.40/, '"KWD">96.400'],
  ["iso20022-payment-valid", "NL91ABNA0417164300", "NO9386011117947"],
  ["clinical-note-completeness", '"I10"', '"U07.1", "C4A.0", "W06.XXXD"'],
  ["reproducibility-manifest", "numpy: 1.26.4", "packages: [torch==2.3.0+cu121, r-base=4.3.1]"],
  ["reproducibility-manifest", "1337", "0"],
  ["product-feed-schema", '"condition": "new"', '"gtin": "4006381333931"'],
])("%s accepts %s as %s", (name, from, to) => passes(loops[name].checkFixed(swap(from, to))));

test.each([
  ["agent-authoring", "sonnet", "gpt-4", "one of sonnet"],
  ["agent-authoring", /\nYou review[\s\S]*/, "", "no text outside"],
  ["skill-authoring", "release-notes", "release--notes", "single hyphens"],
  ["skill-authoring", "Drafts", "Drafts long notes. ".repeat(60), "1024 characters"],
  ["frontmatter-schema", "2026-03-17", "2026-02-30", "YYYY-MM-DD"],
  ["frontmatter-schema", "title: Why", "name: Why", "title is missing"],
  ["bapi-payload-contract", "BRG-6204-2RS", "BEARING-6204-2RS-C3", "18 characters"],
  ["iso20022-payment-valid", '"EUR">96.40', '"JPY">96.40', "no more decimals"],
  ["iso20022-payment-valid", '"EUR"', '"DEM"', "ISO 4217"],
  ["iso20022-payment-valid", "480.00", "0.00", "above zero"],
  ["iso20022-payment-valid", "DE89370400440532013000", "DE5137040044053201300", "IBAN"],
  ["clinical-note-completeness", "E11.9", "250.00", "an ICD-10 code"],
  ["contract-clause-extraction", ", whose courts have exclusive jurisdiction", "", "quoted word for word"],
  ["reproducibility-manifest", "1.26.4", '">=1.26"', "numpy"],
  ["reproducibility-manifest", "1.26.4", "1.26.x", "numpy"],
  ["reproducibility-manifest", /code_version: \w+/, "code_version: main", "A branch moves"],
  ["product-feed-schema", '"condition": "new"', '"gtin": "4006381333932"', "check digit"],
  ["product-feed-schema", "in_stock", "preorder", "availability_date"],
  ["product-feed-schema", '"MUG-044"', '"LMP-210"', "that of an earlier record"],
  ["json-config-schema", "8080", "65536", "1 to 65535"],
])("%s refuses %s as %.30s", (name, from, to, saying) => fails(loops[name].checkFixed(swap(from, to)), saying));

describe("a feed in the formats that shops export", () => {
  const feed = loops["product-feed-schema"];
  const items = JSON.parse(feed.fixed);
  const rows = [Object.keys(items[0]), ...items.map(Object.values)].map((cells) => cells.join("\t"));
  const tags = (item) =>
    Object.entries(item)
      .map(([key, value]) => `<g:${key}>${value}</g:${key}>`)
      .join("");
  const rss = (some) =>
    `<rss xmlns:g="http://base.google.com/ns/1.0"><channel><title>Shop</title><link>https://shop.example.com</link>
    <description>Homeware</description>${some.map((item) => `\n<item>${tags(item)}</item>`).join("")}</channel></rss>`;

  test("a sheet with a title, blank rows and capitals gives row numbers", async () => {
    const sheet = ["March feed", "", rows[0].toUpperCase().replace("_", " "), rows[1], "\t\t", rows[2]].join("\r\n");
    await passes(feed.check(sheet, "feed.tsv"));
    await fails(feed.check(sheet.replace("12.50", "12,50"), "feed.tsv"), ":6 PRICE of MUG-044");
  });

  test("RSS, with one item or several", async () => {
    await passes(feed.check(rss(items.slice(0, 1)), "feed.xml"));
    await fails(feed.check(rss(items).replace("12.50", "0.00"), "feed.xml"), ":4 item/price");
  });
});

test("an extraction can start from nothing", () => {
  const extraction = loops["contract-clause-extraction"];
  return passes(extraction.attempt("{}", extraction.fixed));
});

describe("the checkers beside the schemas", () => {
  test.each([
    ["roadmap-field-contract", '["RM-11"]', '["RM-99"]', "RM-12 depends on RM-99, which is not on the roadmap"],
    ["roadmap-field-contract", "2026-Q1", "2026-Q3", "is not due until 2026-Q3"],
    ["roadmap-field-contract", '"done"', '"dropped"', "which is dropped"],
    ["data-contract", "audit@", "Operations@", "has the address of data[0]"],
    ["data-contract", '"role"', '"updated_at": "2025-01-01T00:00:00Z", "role"', "updated before it was created"],
    ["json-config-schema", "9090", "8080", "are both 8080"],
    ["json-config-schema", '"port"', '"port": 80, "port"', "given twice"],
  ])("%s refuses %s as %s", async (name, from, to, saying) => {
    await passes(loop(name).fix());
    await fails(loop(name).fix({ [loops[name].file]: swap(from, to) }), saying);
  });
});
