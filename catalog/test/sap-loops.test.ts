import { describe, test } from "vitest";
import { basics, fails, loop, passes } from "./loop.ts";

describe("cds-view-annotations", () => {
  const cds = loop("cds-view-annotations");
  const FILE = "views/zi_openpurchaseorder.ddls.asddls";
  const view = (head) => ({ [FILE]: `${head}\nDEFINE ROOT VIEW ENTITY /ABC/Order as select from vbak { key vbeln }` });
  const REST =
    "@AccessControl: { authorizationCheck: #MANDATORY }\n@UI.x: [{ a: 1 }, { a: 2 }] @Metadata.allowExtensions";

  basics(cds, {
    seed: /:6 @EndUserText.label of ZI_OpenPurchaseOrder is missing/,
    wreck: "switches off access control",
  });

  test("annotations may be nested, in any case, with comment marks in their text", () =>
    passes(cds.check(view(`@endusertext:{label:'Buyer''s orders -- EU // US'} -- note\n${REST}`))));
  test("an extension is skipped", () => passes(cds.check({ [FILE]: "extend view entity ZI_Plant with { ort01 }" })));

  test.each([
    ["/* @EndUserText.label: 'Orders' */", "is missing"],
    [`@EndUserText.label: '${"Sales orders ".repeat(5)}'`, ":1 @EndUserText.label of /ABC/Order is over 60"],
    ["@EndUserText.label: 'Sales'\n@EndUserText.label: 'Sales'", "given twice"],
  ])("%j fails", (head, saying) => fails(cds.check(view(`${head}\n${REST}`)), saying));

  test.each([
    ["where elikz = ''", "", "definition of ZI_OpenPurchaseOrder has changed"],
    ["[#NONE]", "[#UNION]", "is gone"],
    ["'Open purchase order items'", "'TBD'", "placeholder"],
  ])("replacing %j with %j is not a fix", (from, to, saying) =>
    fails(cds.fix({ [FILE]: (text) => text.replace(from, to) }), saying),
  );
});

describe("idoc-xml-schema", () => {
  const idoc = loop("idoc-xml-schema");
  const good = idoc.read("fix/orders.xml");
  const check = (from, to) => idoc.check({ "orders.xml": good.replace(from, to) });
  const ITEM = /<E1EDP01.*?<\/E1EDP01>/s;

  basics(idoc, { seed: /:34 IDOCTYP of IDoc 2 is "ORDERS5"/, wreck: 'By the other IDocs it is "Q01CLNT100"' });

  test("an IDoc in an envelope passes", () => passes(check(/<ORDERS05>.*/s, '<s:Body xmlns:s="urn:s">$&</s:Body>')));
  test("another basic type needs only data", () =>
    passes(idoc.check({ "orders.xml": good.replaceAll("ORDERS05", "ZSTOCK01").replaceAll("E1ED", "Z1ST") })));

  test.each([
    [ITEM, "", "IDoc 1 has no E1EDP01 item"],
    [/<CURCY>.*?<\/BELNR>/s, "", "no E1EDK01 header"],
    ["<DIRECT>2", "<DIRECT>IN", ":6 EDI_DC40/DIRECT"],
    ["SHOP01", "WEBSHOP-EUROPE", "at most 10"],
    ["24.000", "24,5", "a point for decimals"],
  ])("replacing %s with %j fails", (from, to, saying) => fails(check(from, to), saying));

  test("an invented item is not a fix", () =>
    fails(idoc.attempt({ "orders.xml": good }, { "orders.xml": good.replace(ITEM, "") }), "segment was added"));
});

describe("material-master-completeness", () => {
  const master = loop("material-master-completeness");
  const check = (row) =>
    master.check({
      "materials.csv": `Material;Material Type;Base Unit of Measure;Gross Weight;Shelf life\n${row}`,
      "rules.yaml": "all: [base unit]\ntypes: { FERT: [BRGEW, Shelf life], DIEN: }",
    });

  basics(master, { seed: ":3 EKGRP of RM-1002 is empty, and type ROH needs it", wreck: "was not at fault" });

  test("labels as headers, and a field of one's own", () => passes(check("1;FERT;ST;1,250;365\n2;dien;H;;")));

  test.each([
    ["1;FERT;ST;0,000;365", "Gross Weight of 1 is zero"],
    ["1;FERT;PIECE;1;365", "over 3 characters"],
    ["1;FERT;ST;1;n/a", "placeholder"],
    ["1;ZFRT;ST;1;365", "The rules know FERT, DIEN"],
  ])("%s fails", (row, saying) => fails(check(row), saying));

  test("a code other than the default is not a fix", () =>
    fails(
      master.fix({ "materials.csv": (text) => text.replace("7920,0.121", "3000,0.121") }),
      'By the rules it is "7920"',
    ));
});

describe("transport-request-manifest", () => {
  const transport = loop("transport-request-manifest");
  const check = (manifest) =>
    transport.check({ "transport.yaml": JSON.stringify(manifest), "target.txt": "" }, { manifest: "request.json" });

  basics(transport, { seed: ":7 DTEL ZRET_REASON_CODE is needed", wreck: "is gone" });

  test.each([
    { objects: ["R3TR TABL ZA", "R3TR CLAS /ABC/CL_B"], dependencies: ["za", "CLAS /ABC/CL_B", "TABL MARA"] },
    { objects: [{ PGMID: "R3TR", OBJECT: "TABL", OBJ_NAME: "ZA" }], requires: [{ type: "TABL", name: "ZA" }] },
  ])("%j passes", (manifest) => passes(check(manifest)));

  test("an object of another type does not meet a dependency", () =>
    fails(check({ objects: ["DTEL ZA"], dependencies: ["DOMA ZA"] }), "DOMA ZA is needed"));

  test.each([
    [(text) => `${text}  - PROG ZEXTRA\n`, "Nothing depended on PROG ZEXTRA"],
    [(text) => text.replace("    type: MSAG\n", ""), "no object type"],
  ])("a repair adds the missing objects in full, and no others: %#", (edit, saying) =>
    fails(transport.fix({ "transport.yaml": edit }), saying),
  );
});
