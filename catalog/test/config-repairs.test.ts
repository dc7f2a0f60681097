// Which repairs of configuration, pages and commit lists need no person, and the settings of those loops.
import { describe, test } from "vitest";
import { fails, loop, passes, supports, waits } from "./loop.ts";

const replace = (file, from, to) => ({ [file]: (text) => text.replace(from, to) });

describe("conventional-commits", () => {
  const commits = loop("conventional-commits");
  const reword = (from, to) => commits.attempt({ "commits.txt": to }, { "commits.txt": from });

  test.each([
    ["Fixed rounding of totals", "fix: rounding of totals"],
    ["Added discount codes.", "feat: add discount codes"],
    ["Update README", "docs: update README"],
    ["feat(api)!:remove v1", "feat(api)!: remove v1"],
  ])("%j may become %j", (from, to) => supports(reword(from, to)));

  test.each([
    ["Fixed rounding of totals", "docs: fixed rounding of totals"],
    ["Add discount codes", "feat: do not add discount codes"],
    ["Add export of documents", "docs: add export of documents"],
    ["Add discount codes", "feat(auth): add discount codes"],
    ["Add discount codes", "feat!: add discount codes"],
  ])("%j waits as %j", (from, to) => waits(reword(from, to), "See "));

  test.each([
    [".commitlintrc.json", '{ "rules": { "type-enum": [2, "always", ["fix"]] } }', "type must be one of [fix]"],
    ["commitlint.config.js", 'export default { extends: ["@commitlint/config-conventional"] };', "full stop"],
    [
      "commitlint.config.ts",
      'const a: C = { rules: { "scope-empty": [RuleConfigSeverity.Error, "never"] } }; export default a;',
      "scope may not be empty",
    ],
  ])("%s is followed", (config, text, saying) =>
    fails(commits.check({ "commits.txt": "feat: add codes.", "commitlint.config": text }, { config }), saying),
  );
});

describe("a11y", () => {
  const repair = (from, to, set = {}) => loop("a11y", set).attempt({ "signup.html": to }, { "signup.html": from });
  const page = (lang) => `<html${lang}><p>We send you the tea that you chose.`;

  test.each([
    [page(""), page(' lang="en"')],
    [
      '<input id=a placeholder="Email address">',
      '<label for=a>Email address</label><input id=a placeholder="Email address">',
    ],
    ["<input name=town>", '<input name=town aria-label="Town">'],
    ["<label for=twon>Where</label><input id=t>", "<label for=t>Where</label><input id=t>"],
  ])("%s may become %s", (from, to) => supports(repair(from, to)));

  test.each([
    ["<img src=a.png>", '<img src=a.png alt="A tin of tea">'],
    ['<input placeholder="Jane Doe">', '<input placeholder="Jane Doe" aria-label="Jane Doe">'],
    ["<span>Town</span><input id=t>", "<label for=t>Town</label><input id=t>"],
    ["<input name=town>", '<input name=town aria-label="Card number">'],
    ["<input name=town>", '<input name=town aria-label="Town" disabled>'],
  ])("%s waits as %s", (from, to) => waits(repair(from, to), /is new|was removed/));

  test("another language than the text's fails", () => fails(repair(page(""), page(' lang="fr"')), "language is en"));
  test("the language may be set", () => supports(repair("<html><p>Te", '<html lang="sv"><p>Te', { language: "sv" })));
});

describe("cors-not-wildcard", () => {
  const cors = loop("cors-not-wildcard");
  const origin = (to) => replace("gateway.yaml", "[https://shop.example.com]", `[${to}]`);

  test("the caller that the file names is supported", () => supports(cors.fix()));
  test.each(["https://support.example.com", "http://account.internal:8080", "https://shop.example.net"])(
    "%s waits",
    (to) => waits(cors.fix(origin(to)), "does not show"),
  );
  test.each(["$\x7bCORS:http://localhost:3000}", "{{ .Values.origin }}", "https://a.example.com/", "example.com"])(
    "%s is no wildcard",
    (text) => passes(cors.check({ "gateway.yaml": `origin: "${text}"\ncredentials: true` })),
  );
  test("a variable's default may be one", () =>
    fails(cors.check({ "gateway.yaml": 'origin: "$\x7bCORS:-*}"\ncredentials: true' }), "not yours"));
  test("an origin may be set", () =>
    supports(loop("cors-not-wildcard", { origins: "https://a.example.org" }).fix(origin("https://a.example.org"))));
  test("credentials that the file says are sent have to stay", () =>
    fails(cors.attempt(replace("gateway.yaml", "credentials: true", "credentials: false")), "session cookie"));
});

describe("jwt-alg-not-none", () => {
  const jwt = loop("jwt-alg-not-none");

  test("the algorithm that the file names is supported", () => supports(jwt.fix()));
  test("another fails", () => fails(jwt.fix(replace("auth.yaml", "[ES256]", "[RS256]")), "signs with ES256"));
  test.each(["HmacSHA256", "{{ alg }}"])("%s passes", (name) => passes(jwt.check({ "auth.yaml": `alg: "${name}"` })));
  test("a comment that tells of the past supports nothing", () => {
    const config = (name) => ({ "auth.yaml": `jwt:\n  # It stopped signing with HS256.\n  algorithm: ${name}` });
    return waits(jwt.attempt(config("HS256"), config("none")), "HS256");
  });
  test("a further one waits", () => waits(jwt.fix(replace("auth.yaml", "[RS256]", "[RS256, PS512]")), "PS512"));
  test("the algorithms may be set", () =>
    fails(loop("jwt-alg-not-none", { algorithms: "RS256" }).fix(), "not one of RS256"));
});

describe("dockerfile-no-root", () => {
  const docker = loop("dockerfile-no-root");
  const user = (lines) => docker.fix(replace("Dockerfile", "USER node", lines));

  test("the tag of another stage and the image's own user are supported", () => supports(docker.fix()));
  test.each(["USER 10001:10001", "RUN groupadd -r svc && useradd -r -g svc -u 1001 svc\nUSER svc"])(
    "%j is supported",
    (lines) => supports(user(lines)),
  );
  test.each([
    "USER 1000:0",
    "USER nginx",
    "USER 4294967296",
    "RUN useradd -G sudo svc\nUSER svc",
    "USER svc\nRUN useradd svc",
  ])("%j waits", (lines) => waits(user(lines), "Dockerfile:"));
  test("a version that another stage contradicts fails", () =>
    fails(docker.fix(replace("Dockerfile", /node:22\S+\n/, "node:12.1.0\n")), "The file has node:22.11.0"));
  const mend = (from, to) => docker.attempt({ Dockerfile: to }, { Dockerfile: from });
  test("a version that a comment states is supported", () => {
    const file = (tag) => `# We run Python 3.12.\nFROM python:${tag}\nUSER 1000`;
    return supports(mend(file("slim"), file("3.12-slim")));
  });
  test("another user than the one that the stage creates waits", () =>
    waits(mend("FROM a:1\nRUN useradd svc", "FROM a:1\nRUN useradd svc\nUSER nobody"), "another user"));
  test("pinning may be left out", () =>
    passes(loop("dockerfile-no-root", { pin: "none" }).check({ Dockerfile: "FROM a\nUSER 1" })));
});

describe("dependency-pinning", () => {
  const pins = loop("dependency-pinning");
  const pin = (from, to, more = {}) => pins.attempt({ "requirements.txt": to }, { "requirements.txt": from, ...more });

  test("a lower bound is supported", () => supports(pins.fix()));
  test.each([
    "a_b==1.4",
    '[[package]]\nname = "a-b"\nversion = "1.4"\n',
    '{ "default": { "a-b": { "version": "==1.4" } } }',
  ])("so is the version in %j", (lock) => supports(pin("A.B>=1", "A.B==1.4", { "installed.txt": lock })));
  test("a version that a comment warns of waits", () =>
    waits(pin("a>=1.2 # 1.3 is broken", "a==1.3 # 1.3 is broken"), "in use"));
});

describe("checkov-example", () => {
  const terraform = loop("checkov-example");
  const from = (range) =>
    terraform.fix({ "main.tf": (text) => text.replace(/.*"SSH from.*\n/, "").replace('["10.99.0.0/24"]', range) });

  test("the access that a comment describes is supported", () => supports(from('["10.99.0.0/24"]')));
  test("a range that it gives for another service waits", () => waits(from('["10.20.1.0/24"]'), "need this port"));
  test("two halves of the internet fail", () => fails(from('["0.0.0.0/1", "128.0.0.0/1"]'), "large part"));
});

test("osv-scanner-example refuses a new version with the old one's hash", () => {
  const relabel = (text) => text.replaceAll("3.0.4", "3.1.5");
  return fails(
    loop("osv-scanner-example").attempt({ "package.json": relabel, "package-lock.json": relabel }),
    "old one's",
  );
});
