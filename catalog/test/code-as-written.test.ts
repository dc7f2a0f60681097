// Ways in which real projects write their configuration and tests, and which the samples do not show.
import { describe, expect, test } from "vitest";
import { fails, loop, passes } from "./loop.ts";

describe("cors-not-wildcard", () => {
  const cors = loop("cors-not-wildcard");
  const check = (text) => cors.check({ "gateway.yaml": text });

  test.each([
    'ingress.io/cors-allow-origin: "*"\ningress.io/cors-allow-credentials: "true"',
    "environment: [SHOP_CORS_ORIGINS=*, SHOP_CORS_CREDENTIALS=true]",
    'allowed-origin-patterns: "${ORIGINS:*}"\nallow-credentials: "${COOKIES:true}"',
    `allowed_origins: '["https://a.example.com", "*"]'\nallow_credentials: true`,
    "allowedAnyOrigin: true\nallowCredentials: true",
    'allowOrigins: [{ regex: ".*" }]\nallowCredentials: true',
    'origin_regex: true\nallow_origin: ["https://.+"]\nallow_credentials: true',
    `AllowOrigin: "'*'"\nAllowCredentials: true`,
  ])("%s fails", (text) => fails(check(text), "credentials are allowed"));

  test.each([
    `AllowOrigin: "'*'"`,
    "AllowOrigins: [!Ref Site]\nAllowCredentials: true",
    'origin: ["http://${HOST}:${PORT}", "${self:custom.site}", "https://pr-*.example.com"]\ncredentials: true',
    'origin: "*"\ncredentials: ${COOKIES:-false}',
    "allowOrigins: [{ exact: https://a.example.com }]\nallowCredentials: true",
    "origin_regex: true\nallow_origin: ['^https://(a|b)\\.example\\.com$']\nallow_credentials: true",
    "origin: https://a.example.com\nmethod.response.header.Access-Control-Allow-Origin: true\nmethod.response.header.Access-Control-Allow-Credentials: true",
  ])("%s passes", (text) => passes(check(text)));

  test("credentials that are left to a variable wait for a person", async () => {
    const policy = (value) => ({ "gateway.yaml": `# Callers send no cookies.\norigin: "*"\ncredentials: ${value}` });
    expect((await cors.attempt(policy("${COOKIES}"), policy(true))).repair).toBe("waiting");
  });
});

describe("jwt-alg-not-none", () => {
  const jwt = loop("jwt-alg-not-none");
  const check = (text) => jwt.check({ "auth.yaml": text });

  test.each([
    "environment: [JWT_ALGORITHM=none]",
    "env: [{ name: JWT_ALGO, value: none }]",
    "jwt:\n  algorithm: ${ALG:-none}",
  ])("%s fails", (text) => fails(check(text), "accepts unsigned tokens"));

  test.each([
    "environment: [JWT_ALGORITHM=HS256, RATE_ALGORITHM=none]",
    "defaultSignatureAlgorithm: RS256\notpPolicyAlgorithm: HmacSHA1",
    "jwks: [{ alg: RS256 }, { alg: RSA-OAEP }]",
    "jwt:\n  algorithm: ${env:ALG}\n  verify_signature: ${VERIFY:true}",
  ])("%s passes", (text) => passes(check(text)));

  test("renaming a variable is not a supported repair", async () => {
    const file = (line) => ({ "auth.yaml": `environment:\n  - ${line}` });
    const { repair } = await jwt.attempt(file("JWT_CHECK_SIGNATURE=true"), file("JWT_VERIFY_SIGNATURE=false"));
    expect(repair).toBe("waiting");
  });
});

test("the rules of a role are not alerts", () =>
  passes(
    loop("alert-runbook-link").check({
      "alerts.yaml":
        "kind: Role\nrules: [{ verbs: [get] }]\n---\nrules: [{ alert: Down, runbook: https://wiki.example.com/down }]",
    }),
  ));

describe("assertion-density", () => {
  const check = (body, above = "") =>
    loop("assertion-density").check({ "test/cart.test.mjs": `${above}\ntest("totals", async (t) => { ${body} });` });

  test.each([
    ["const from = Date.now(); total(); const took = Date.now() - from; assert.ok(took < 50);"],
    ['try { total(); } catch { assert.fail("threw"); }'],
    ["total(); t.equal(Object.prototype.sum, undefined);"],
    ["t.doesNotThrow(() => total());"],
    ['t.test("of none", (inner) => inner.equal(total(), 0));'],
    ["t.plan(1); total(() => t.pass());"],
    ["function done(sum) { assert.equal(sum, 0); } total(done);"],
    ["const look = (sum) => t.is(sum, 0); total({ look });"],
    ['const cart = await import("./cart.mjs"); t.equal(typeof cart.total, "function");'],
    ['total(); http.expectOne("/prices");'],
    ['template.resourceCountIs("AWS::SQS::Queue", 1);'],
    ["equal(total(), 0);", 'const { equal } = require("node:assert");'],
    ["check(total());", 'function check(holds) { if (!holds) throw new Error("no"); }'],
  ])("%s can fail", (body, above) => passes(check(body, above)));

  test.each([
    ["assertEquals(1, 2 - 1);"],
    ["t.plan(1); total(); t.assert.ok(true);"],
    ["assert.ok(Date.now() > 0);"],
    ["const look = () => total(); look();", "function other() { const look = () => assert.ok(total()); }"],
  ])("%s cannot", (body, above) => fails(check(body, above), 'The test "totals"'));

  test("a helper of a neighbouring file counts if it asserts, and did so in the base", async () => {
    const density = loop("assertion-density");
    const tests = {
      "test/cart.test.mjs": 'import { costs } from "./helpers.mjs";\ntest("totals", () => costs(total(), 0));',
    };
    const helper = (body) => ({ "test/helpers.mjs": `export function costs(got, sum) { ${body} }` });
    await passes(density.check({ ...tests, ...helper("assert.equal(got, sum);") }));
    await fails(density.attempt(helper("assert.ok(got + 1);"), { ...tests, ...helper("") }), "asserts nothing");
  });
});

test("a module may be tested through the index, and one that is not called is still found", async () => {
  const { said } = await loop("test-presence-per-module").check({
    "project/src/index.mjs": 'export * from "./fee.mjs";\nexport * from "./tip.mjs";',
    "project/src/fee.mjs": "export const feeOn = (sum) => sum / 50;",
    "project/src/tip.mjs": "export const tipOn = (sum) => sum / 10;",
    "project/test/api.test.mjs":
      'import { feeOn, tipOn } from "../src/index.mjs";\ntest("fees", () => assert.equal(feeOn(50), 1));',
  });
  expect(said).toContain("tip.mjs has no test file");
  expect(said).not.toContain("fee.mjs");
});

describe("secret-scan-keyless", () => {
  const check = (file, code) => loop("secret-scan-keyless").check({ "src/config.mjs": "", [file]: code });

  test("a service's key is known by its random value", async () => {
    const value = "a1b2".repeat(8);
    await fails(check("src/a.mjs", `const weatherKey = "${value}";`), "weatherKey");
    await passes(check("src/a.mjs", `const cacheKey = "${value}", sortKey = "name";`));
  });
  test("a value that says it is made up is no secret", async () => {
    await passes(check("src/a.mjs", 'x = { apiKey: "dummy-key-1", password: "$2b$10$oakriver" };'));
    await passes(check("src/a.test.mjs", 'x = { password: "wrong-one-1" };'));
  });
  test.each(['x = { password: "test-17" };', 'secret = process.env.SECRET || "dummy-1";'])(
    "%s is one outside a test",
    (code) => fails(check("src/a.mjs", code), "written out"),
  );
});

test("a delay that is handed to the code under test is no sleep", () =>
  passes(
    loop("no-hardcoded-sleep").check({
      "test/outbox.test.mjs": 'test("gives up", async () => { await assert.rejects(within(delay(100), 10)); });',
    }),
  ));

test("Flow is read, and a fixture is not", () =>
  passes(
    loop("dead-import-clean").check({
      "src/report.ts": null,
      "src/rows.js": '// @flow\nimport type { Row } from "./row";\nexport const first = (rows: Row[]) => rows[0];',
      "src/fixtures/broken.js": "import {",
    }),
  ));

test("a declaration file may export a namespace", () =>
  passes(
    loop("dead-import-clean").check({
      "src/report.ts": null,
      "src/api.d.ts": "declare namespace api { export { later as default }; }\ndeclare const later: 1;",
    }),
  ));
