// Which repairs of code need no person. The tests of a repair are really run.
import { describe, expect, test } from "vitest";
import { describeWith, project, toolPath } from "../../packages/test-support/src/index.ts";
import { fails, loop, passes, runningLoop, supports, waits } from "./loop.ts";

const replace = (file, from, to) => ({ [file]: (text) => text.replace(from, to) });

describe("assertion-density", () => {
  const [running, reading] = [runningLoop("assertion-density"), loop("assertion-density")];
  const FILE = "test/cart.test.mjs";
  const asserting = (code) => replace(FILE, "assert.equal(discounted, 2700);", code);

  test("an assertion that passes, and notices another result, is supported", () => supports(running.fix()));
  test("one that fails is no repair", () =>
    fails(running.fix(asserting("assert.equal(discounted, 27);")), /SPRING10" fails/));
  test("one that any total would meet waits", () =>
    waits(running.fix(asserting("assert.ok(discounted);")), "did not fail when the code gave another result"));
  test("another name for the result is no assertion", () =>
    fails(reading.fix(asserting("const expected = discounted; assert.equal(discounted, expected);")), "with itself"));

  test.each([
    "if (process.env.NEVER) assert.equal(discounted, 1);",
    "assert.equal(total(items), 3000);",
    "assert.equal(discounted, discounted + 0);",
    "assert.equal(discounted, 2700); items.pop();",
  ])("%s waits", (code) => waits(reading.fix(asserting(code)), "does more than assert"));

  test("one that looks only at a field which the title does not name waits", () => {
    const file = (code) => ({ [FILE]: `test("adds tax", () => { const bill = billFor(8); ${code} });` });
    return waits(reading.attempt(file("assert.equal(bill.id, 1);"), file("")), "See that id is");
  });

  test.each([
    't.test("reads a path", (ct) => { ct.equal(read(), 1); });',
    'it("emits", (done) => { app.on("foo", done); app.emit("foo"); });',
    'it("keeps types", () => { expectTypeOf<A>().toEqualTypeOf<B>(); });',
  ])("%s can fail", (code) => passes(reading.check({ "test/a.test.ts": code, [FILE]: null })));

  test("a test that cannot be run needs a title that gives the result", async () => {
    const file = (title, code) => ({
      [FILE]: `import "./absent.mjs";\ntest("${title}", () => { const got = half(8); ${code} });`,
    });
    const repair = (title) => running.attempt(file(title, "assert.equal(got, 4);"), file(title, ""));
    await supports(repair("half of 8 is 4"));
    await waits(repair("halves"), "could not be run");
  });
});

describe("no-hardcoded-sleep", () => {
  const [running, reading] = [runningLoop("no-hardcoded-sleep"), loop("no-hardcoded-sleep")];
  const FILE = "test/outbox.test.mjs";
  const waiting = (code) => replace(FILE, 'await once(outbox, "drained");', code);

  test("a wait with which the test passes is supported", () => supports(running.fix()));
  test("a wait for the wrong thing fails", () =>
    fails(running.fix(waiting("await outbox.sent;")), 'background" fails'));
  test("a loop that counts ticks waits for a person", () =>
    waits(reading.fix(waiting("for (let i = 0; i < 9e5; i++) await new Promise(setImmediate);")), "setImmediate"));
  test("so does a call that may do the work itself", () =>
    waits(reading.fix(waiting("await outbox.flush();")), "flush"));
  test("so does polling for something not to happen", () => {
    const file = (code) => ({ [FILE]: `test("stays quiet", async () => { send(); ${code}; });` });
    const check = "expect(spy).not.toHaveBeenCalled()";
    return waits(reading.attempt(file(`await vi.waitFor(() => ${check})`), file(`await sleep(50); ${check}`)), "sleep");
  });
});

describe("test-naming-contract", () => {
  const FILE = "test/slug.test.mjs";
  const suite = (want, more = "") => ({
    [FILE]: `import assert from "node:assert";\nimport { test } from "node:test";\ntest("trims spaces", () => {});\nfunction keepsDigits() { assert.equal(" 1".trim(), "${want}"); }\n${more}`,
  });
  const register = (subject, want, code) => subject.attempt(suite(want, code), suite(want));
  const [running, reading] = [runningLoop("test-naming-contract"), loop("test-naming-contract")];

  test("a function may be registered under its own name", () =>
    supports(register(running, 1, 'test("keeps digits", keepsDigits);')));
  test("but not if it fails", () => fails(register(running, 2, 'test("keeps digits", keepsDigits);'), 'digits" fails'));
  test("another title waits", () => waits(register(reading, 1, 'test("drops digits", keepsDigits);'), "title is true"));
  test("a file may be renamed as it is", async () => {
    const code = 'it("adds an item", () => { expect(add(1)).toBe(1); });';
    await supports(
      reading.attempt({ "test/cart.js": null, "test/cart.test.js": code }, { [FILE]: null, "test/cart.js": code }),
    );
  });
});

describe("test-presence-per-module", () => {
  const [running, reading] = [runningLoop("test-presence-per-module"), loop("test-presence-per-module")];
  const FILE = "project/test/tax.test.mjs";

  test("a test that passes, and notices another result, is supported", () => supports(running.fix()));
  test("one that fails is no repair", () => fails(running.fix(replace(FILE, "1200", "1300")), "fails"));
  test("one that asks the module what to expect waits", () =>
    waits(reading.fix(replace(FILE, "1200", "withTax(1000, 20)")), FILE));
});

describe("type-annotations-present", () => {
  const types = runningLoop("type-annotations-present");
  const FILE = "src/shipping.ts";

  test("types that the code shows are supported", () => supports(loop("type-annotations-present").fix()));
  test("another type than it shows fails", () =>
    fails(types.fix(replace(FILE, "(cents: number)", "(cents: string)")), "is number by its code"));
  test.each(["ReturnType<typeof JSON.parse>", "number | string"])("%s waits", (type) =>
    waits(loop("type-annotations-present").fix(replace(FILE, "(cents: number)", `(cents: ${type})`)), type),
  );
  test("the compiler judges the others", async () => {
    const file = (type) => ({
      [FILE]: `export function first(names${type}): string { return names.map((name) => name.trim()).join(); }`,
    });
    await supports(types.attempt(file(": string[]"), file("")));
    await fails(types.attempt(file(": Date"), file("")), "The compiler says: TS2339");
  });
});

describe("dead-import-clean", () => {
  const imports = loop("dead-import-clean");
  const FILE = "src/report.ts";

  test("removing unused imports is supported", () => supports(imports.fix()));
  test("a new import waits", () => waits(imports.fix(replace(FILE, /^/, 'import "other";\n')), "other"));
  test("so does one that stays loaded for nothing", () =>
    waits(
      imports.attempt({ [FILE]: 'import "lodash";\nrun();' }, { [FILE]: 'import _ from "lodash";\nrun();' }),
      "was removed",
    ));
  test("a module that acts when it loads has to stay loaded", async () => {
    const base = { [FILE]: 'import zone from "./locale.ts";\nrun();' };
    await waits(imports.attempt({ [FILE]: "run();" }, base), "does something");
    await supports(imports.attempt({ [FILE]: 'import "./locale.ts";\nrun();' }, base));
  });
});

describe("secret-scan-keyless", () => {
  const scan = loop("secret-scan-keyless", { gitleaks: "false" });
  const FILE = "src/config.mjs";

  test("reading each secret from the environment is supported", () => supports(scan.fix()));
  test.each(["PORT", "NEXT_PUBLIC_PASSWORD", "SESSION_SECRET", "SMTP_PASSWORD"])("reading it from %s waits", (name) =>
    waits(scan.fix(replace(FILE, "DATABASE_PASSWORD", name)), "variable of its own"),
  );
  test("a fallback that reads like a placeholder is a secret", () =>
    fails(scan.check({ [FILE]: 'x = process.env.JWT_SECRET || "your-secret-key";' }), "JWT_SECRET"));
  test("a key to encrypt with is a secret", () =>
    fails(scan.check({ [FILE]: 'x = { cipherKey: "oak-17" };' }), "cipherKey"));
});

describeWith(["gitleaks"], "secret-scan-keyless", () => {
  test("gitleaks finds the tokens of other services", async () => {
    const repo = project(
      { "a.js": `open("${"shpat"}_${"0a1b2c3d4e5f6789".repeat(2)}");` },
      { env: { PATH: toolPath("gitleaks") } },
    );
    const { code, said } = await repo.bl("check", "secret-scan-keyless", "--input", "source=a.js");
    expect({ code, said }).toMatchObject({ code: 1, said: expect.stringContaining("shopify-access-token") });
  });
});
