// What the loops over structured records do with a repair: accept it, fail it, or leave it to a person.
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { loop, passes, supports } from "./loop.ts";

const portOf = (subject) => Object.entries(parse(subject.read("loop.yaml")).inputs)[0];
const post = (matter) => `---\n${matter}\n---\n\n# Tidy notes\n\nRewrite the notes as a short list.\n`;
const named = (more) => post(`name: tidy\ndescription: Tidies notes.\n${more}`);
const item = (more) => `[{ "title": "Soap", "description": "A mild bar of soap with oat milk", ${more} }]`;
const IMAGE = '"image": "https://shop.example.com/soap.jpg"';
const api = (paths) =>
  `openapi: 3.0.3\ninfo: { title: Stock, version: v1 }\npaths: ${paths}\ncomponents: { schemas: { Item: { type: object }, Order: { type: object } } }`;
const OK = "responses: { 200: { description: Fine } }";

/** The loop's recorded fix, with one part in several versions. */
const within = (from, to) => (fixed) => {
  expect(fixed).toMatch(from);
  return fixed.replace(from, () => to);
};

// Each «» has four versions: broken, supported, failed and waiting. A dash leaves one out, and = is the broken one.
const CASES = {
  "agent-authoring": [
    named("«allowed-tools: [Read, Grep]¦tools: Read, Grep¦tools: Read, Grep, Bash¦-»"),
    named("«allowed-tools: Read, Grep¦tools: [Read, Grep]¦tools: Read¦-»"),
    named("«allowed-tools: Read¦-¦model: opus¦-»"),
    named("tools: «read grep¦Read, Grep¦Read¦-»"),
    named("tools: Read, «Wirte¦Write¦Writes¦-»"),
    post("name: tidy«¦-¦-¦\ndescription: Tidies notes.»"),
  ],
  "skill-authoring": [post("«¦name: tidy-notes\n¦name: notes\n¦-»description: Tidies a TODO list.")],
  "frontmatter-schema": [
    post("title: A\ndate: «March 4th, 2026¦2026-03-04¦2026-04-03¦-»"),
    post("title: A\ndate: «03/04/2026¦-¦-¦2026-04-03»"),
    post("title: A\ndate: 2026-03-04\ntags: «a, b¦[a, b]¦[a]¦-»"),
    post("title: A\ndate: 2026-03-04\ntags: «[a, b, a]¦[a, b]¦[a]¦-»"),
  ],
  "roadmap-field-contract": [
    within('"2026-Q2"', `"«Q2 '26¦2026-Q2¦2026-Q3¦-»"`),
    within('"done"', '"«Shipped¦done¦planned¦-»"'),
    within('"owner": "billing-team"', '«"squad": "billing"¦-¦"owner": "sales"¦"owner": "billing"»'),
  ],
  "data-contract": [
    within('"2026-03-02T09:15:00Z"', '"«2026-03-02 10:15 +01:00¦2026-03-02T09:15:00Z¦2026-03-02T10:15:00Z¦-»"'),
    within('"2026-03-02T09:15:00Z"', '"«2026-03-02 09:15¦-¦-¦2026-03-02T09:15:00Z»"'),
    within('"viewer"', '"«Viewer¦viewer¦admin¦-»"'),
  ],
  "json-config-schema": [
    within("8080", '«"8080/tcp"¦8080¦80¦-»'),
    within("8080", "«70000¦-¦-¦7000»"),
    within("8080", '«"8080"¦8080¦8080¦-», "debug": «false¦=¦"false"¦-»'),
  ],
  "clinical-note-completeness": [
    within(/\["E11.9", "I10"\]/, '«"e119; I10"¦["E11.9", "I10"]¦["E11.8", "I10"]¦-»'),
    within(/"plan": "Rest.*"/, '«"care_plan": "Do not drive."¦"plan": "Do not drive."¦"plan": "Do drive."¦-»'),
  ],
  "reproducibility-manifest": [
    within(/logistic\n {4}seed: 1337/, "logistic --seed 7«¦\n    seed: 7¦\n    seed: 42¦-»"),
    within(/env:\n {6}python: 3.11.7/, "«environment¦env¦env¦-»:\n      python: «3.11.7¦=¦3.12.1¦-»"),
    within("1.26.4", '«">=1.26"¦-¦-¦1.26.4»'),
    within("xgboost: 2.0.3", 'xgboost: «==2.10¦"2.10"¦"2.1"¦-»'),
  ],
  "catalog-required-fields": [
    item(`${IMAGE}, "price": «"$1,299.00"¦1299¦12.99¦-»`),
    item(`${IMAGE}, "price": «"9 GBP"¦-¦-¦9», "currency": "EUR"`),
    item(`${IMAGE}, "price": 4, "gtin": "«4003681333931¦-¦-¦4003681333937»"`),
    "Title,Price,Image,Description\nSoap,«€4.50¦4.50¦5.40¦-»,https://shop.example.com/a.jpg,A mild bar of soap with oats",
  ],
  "product-feed-schema": [
    within("https://shop", "«¦https://¦http://¦-»shop"),
    within("12.50 EUR", "«12.5¦12.50 EUR¦12.50 USD¦-»"),
    within("out_of_stock", "«Sold out¦out of stock¦in_stock¦-»"),
  ],
  "bapi-payload-contract": [within('"MATL_TYPE": "ROH"', '«"MTART": "roh"¦"MATL_TYPE": "ROH"¦"MATL_TYPE": "FERT"¦-»')],
  "contract-clause-extraction": [
    within(
      /"Either party.*"/,
      `"«TBD¦Either party may terminate this agreement by giving the other 90 days' written notice.¦Either party may terminate this agreement at will.¦may terminate this agreement by giving the other 90 days' written notice.»"`,
    ),
  ],
  "iso20022-payment-valid": [
    within(/<InitgPty>.*?<\/InitgPty>/s, "«¦-¦<InitgPty/>¦<InitgPty><Nm>Example Ltd</Nm></InitgPty>»"),
    within("</DbtrAgt>", "</DbtrAgt><ChrgBr>«SHA¦SHAR¦DEBT¦-»</ChrgBr>"),
    within("NL91ABNA0417164300", "«NL91ABNA0417163400¦NL91ABNA0417164300¦NL69ABNA0417163400¦-»"),
    within("FR1420041010050500013M02606", "«GB82WEST12345698765433¦-¦-¦GB55WEST12345698765433»"),
    within("<NbOfTxs>3", "<NbOfTxs>«4¦3¦-¦-»"),
    within("1826.90", "«1926.90¦-¦-¦1826.90»"),
    within("480.00", "«¦480.00¦48.00¦-»"),
  ],
  "idoc-xml-schema": [within("<SNDPRN>SHOP01", "<SNDPRN>«¦SHOP01¦SHOP02¦-»"), within("24.000", "«0¦-¦-¦24»")],
  "material-master-completeness": [
    within("0.121,KG", "0.121,«¦KG¦G¦-»"),
    within("0.121", "«¦-¦-¦0.121»"),
    within(/$/, "RM-1001,ROH,«¦Sencha leaf¦Assam leaf¦-»,KG,TEA-LEAF,P20,3000,,\n"),
  ],
  "transport-request-manifest": [
    "objects: [TABL ZA«¦, DTEL ZB¦, DOMA ZB¦-»]\ndependencies: [DTEL ZB]",
    "objects: [TABL ZA«¦-¦-¦, DTEL ZB»]\ndependencies: [ZB]",
  ],
  "alert-runbook-link": [
    "rules:\n- { alert: DiskFull, annotations: { runbook_url: https://example.com/rb/disk-full.md } }\n- { alert: HighCPULoad«¦, annotations: { runbook_url: https://example.com/rb/high-cpu-load.md }¦, annotations: { runbook_url: https://example.com/rb/cpu.md }¦-» }",
    "rules:\n- { alert: DiskFull«¦-¦-¦, annotations: { runbook_url: https://example.com/DiskFull }» }",
  ],
  "dataset-license-allowed": [
    "- { name: maps, license: «Apache License 2.0¦Apache-2.0¦MIT¦-» }",
    "- { name: maps, license: «unknown¦-¦-¦MIT» }",
  ],
  "oncall-coverage": [
    "who,start,end\na,0,8\nb,8,«15¦16¦15¦-»\nc,«16¦16¦15¦-»,24",
    "who,start,end\na,0,8\nb,8,«16¦-¦-¦24»",
    "who,start,end\na,0,6\nb,6,12\n«TBD¦a¦b¦-»,12,18\nb,18,24",
  ],
  "cds-view-annotations": [
    within("@Metadata.allowExtensions: true", "«@Metadata.allowExtensions: 'X'¦@Metadata.allowExtensions: true¦¦-»"),
    within("#CHECK", "«CHECK¦#CHECK¦#NOT_REQUIRED¦-»"),
    within("'Open purchase order items'", "«''¦'Open purchase order items'¦-¦'Closed orders'»"),
  ],
  "openapi-schema-valid": [
    api(`{ /a: { get: { tags: «a¦[a]¦[]¦[b]», deprecated: «"yes"¦true¦false¦true», ${OK} } } }`),
    api(`{ /a: { get: { ${OK} } } }`).replace("v1", '«1.10¦"1.10"¦"1.1"¦-»'),
    api(
      `{ /a: { get: { responses: { 200: { description: A, content: { a/b: { schema: { $ref: "#/components/schemas/«item¦Item¦Order¦-»" } } } } } } } }`,
    ),
    api(`{ /a: { «GET¦get¦put¦-»: { tags: [a, b], ${OK} } } }`),
    api(
      `{ "/a/{id}": { get: { «¦parameters: [{ name: id, in: path, required: true, schema: { type: string } }],¦-¦parameters: [{ name: id, in: path, required: true, schema: { type: integer } }],» ${OK} } } }`,
    ),
    api(
      `{ "/a/{id}": { get: { parameters: [{ name: id, in: path, «¦required: true,¦-¦-» schema: { type: «int¦integer¦-¦-» } }], ${OK} } } }`,
    ),
    api("{ /a: { get: { responses: { 404: { «¦description: Not Found¦-¦description: All is well» } } } } }"),
  ],
};

describe.each(Object.entries(CASES))("%s", (name, cases) => {
  const subject = loop(name);
  const [port, { path }] = portOf(subject);
  const file = path.replace("seed/", "").replace(/^views$/, "views/zi_openpurchaseorder.ddls.asddls");

  if (name !== "openapi-schema-valid") test("the rule itself supports the recorded fix", () => supports(subject.fix()));

  test.each(cases)("repair %#", async (written) => {
    const text = typeof written === "string" ? written : written(subject.read(`fix/${file}`));
    const version = (at) =>
      text.replace(/«([^»]*)»/g, (_, all) => all.split("¦").map((it, _, [old]) => (it === "=" ? old : it))[at]);
    const names = text.startsWith("Title,") ? { [port]: "own.csv" } : {};
    for (const [index, outcome] of ["supported", "failed", "waiting"].entries()) {
      if (/«([^»]*)»/.exec(text)[1].split("¦")[index + 1] === "-") continue;
      const { repair, said, waiting } = await subject.attempt(
        { [file]: version(index + 1) },
        { [file]: version(0) },
        names,
      );
      expect(repair, waiting || said).toBe(outcome);
    }
  });
});

test.each([
  ["skill-authoring", "SKILL.md", named(""), {}],
  ["skill-authoring", "SKILL.md", post("name: todo-lists\ndescription: Todo lists, kept tidy."), {}],
  ["frontmatter-schema", "tidy.md", post("title: Tidy notes\npath: 2026/03/04/tidy\ntags: [string, text]"), {}],
  ["frontmatter-schema", "tidy.md", post("title: Tidy notes\npubDate: Mar 04 2026"), {}],
  ["frontmatter-schema", "2026-03-04-tidy.md", post("title: Tidy notes"), {}],
  [
    "json-config-schema",
    "a.yaml",
    "service: a\nport: 80\nlogLevel: notice",
    { columns: "log_level=logLevel", log_levels: "notice" },
  ],
  ["clinical-note-completeness", "a.jsonl", '{"date": "2026-03-04"}\n\n{"date": "2026-03-05"}\n', { required: "date" }],
  [
    "catalog-required-fields",
    "export.csv",
    "Handle,Title,Body (HTML),Option1 Value,Variant Price,Image Src\nsoap,Soap,<p>A mild bar of oat soap.</p>,S,4.50,https://shop.example.com/a.jpg\nsoap,,,L,6.50,\nsoap,,,,,https://shop.example.com/b.jpg",
    {},
  ],
])("%s passes %s by its format's defaults or the settings", (name, given, text, set) => {
  const subject = loop(name, set);
  const [port, { path }] = portOf(subject);
  return passes(subject.check({ [path.replace("seed/", "")]: text }, { [port]: given }));
});
