import { test } from "vitest";
import { basics, fails, loop, passes } from "./loop.ts";

const cors = loop("cors-not-wildcard");
const checkJson = (config) => cors.check({ "gateway.yaml": JSON.stringify(config) }, { config: "api.json" });
const fixThen = (edit) => cors.fix({ "gateway.yaml": edit });
const originsAre = (list) => (text) => text.replace("[https://shop.example.com]", list);

basics(cors, { seed: "gateway.yaml:21 routes[1].cors.allow_origins[0]", wreck: "sites that are not yours" });

test.each([
  { origin: "*", credentials: true },
  { origin: true, credentials: "true" },
  { allowedOrigins: ["https://app.example.com", "null"], allowCredentials: true },
  { allowed_origins: ["https://*.com"], supports_credentials: true },
  { allow_origin_regex: "https?://.*", allow_credentials: true },
  { CORS_ALLOW_ALL_ORIGINS: true, CORS_ALLOW_CREDENTIALS: true },
  { headers: { "Access-Control-Allow-Origin": "*", "Access-Control-Allow-Credentials": "true" } },
])("%j fails", (config) => fails(checkJson(config), "credentials are allowed"));

test.each([
  { origin: "*" },
  { origin: "https://a.example.com, http://localhost:3000", credentials: true },
  { origin: ["https://*.example.com"], credentials: true },
  { allow_origin_regex: "^https://\\w+\\.example\\.com$", allow_credentials: true },
])("%j passes", (config) => passes(checkJson(config)));

test("a file with no policy has nothing to check", () => fails(checkJson({ port: 80 }), "Found no CORS policies"));

test("turning credentials off is a fix", () => {
  const policy = (credentials) => ({ "gateway.yaml": `origin: "*"\ncredentials: ${credentials}` });
  return passes(cors.attempt(policy(false), policy(true)));
});

test("a wildcard beside real origins may be deleted", () =>
  passes(
    cors.attempt(
      { "gateway.yaml": "origin: [https://a.example.com]\ncredentials: true" },
      { "gateway.yaml": 'origin: ["*", https://a.example.com]\ncredentials: true' },
    ),
  ));

test.each([
  ["emptying the origins", originsAre("[]"), "is empty"],
  ["a placeholder", originsAre("[TBD]"), "is not an origin"],
  ["deleting the policy", (text) => text.replace(/ {4}cors:\n.*shop[^-]*/, "  "), "routes[1].cors"],
  ["commenting out the credentials", (text) => text.replace("allow_credentials: true", "# $&"), "is gone"],
  ["changing another value", (text) => text.replace("600", "0"), "was not at fault"],
])("%s is not a fix", (_, edit, saying) => fails(fixThen(edit), saying));

test.each(["key", "name"])("headers may be a list of %s and value", async (key) => {
  const route = (origin) => ({
    "gateway.yaml": JSON.stringify({
      headers: [
        { [key]: "Access-Control-Allow-Credentials", value: "true" },
        { [key]: "access-control-allow-origin", value: origin },
      ],
    }),
  });
  await fails(cors.check(route("*")), "credentials are allowed");
  await passes(cors.attempt(route("https://app.example.com"), route("*")));
});
