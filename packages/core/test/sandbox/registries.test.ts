import { temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { resolveEgress } from "../../src/prepare/egress.ts";
import { registriesOf } from "../../src/prepare/registries.ts";
import { baseFilesOf, SourceFiles } from "../../src/workspace/tree/source.ts";

function registries(files, home = {}) {
  const source = { files: SourceFiles.under(writeFiles(temporaryFolder(), files), Object.keys(files)), lent: [] };
  return registriesOf(baseFilesOf(source), { PATH: process.env.PATH, HOME: writeFiles(temporaryFolder(), home) });
}

test("the registries are those that the project's tools and lockfiles name", async () => {
  const lock = [
    "https://me:pw@packages.example/a/-/a-1.tgz",
    "https://code.example/b/tar.gz/1",
    "http://localhost:4873/c/-/c-1.tgz",
  ];
  const found = await registries(
    {
      "package.json": "{}",
      "package-lock.json": lock.map((url) => `"resolved": "${url}"`).join("\n"),
      "Cargo.toml": "",
    },
    {
      ".npmrc": "registry=https://mirror.example:8443/npm/\n",
      ".cargo/registry/index/index.example-1a2b/config.json": '{"dl": "https://crates.example/dl"}',
    },
  );
  expect(found).toEqual(["mirror.example:8443", "index.example:443", "crates.example:443", "packages.example:443"]);
  expect(await registries({ "README.md": "https://elsewhere.example" })).toEqual([]);
});

test("an agent that names its hosts is held to them and the registries, and any other command is not", async () => {
  const [agent, command] = [{ needs: { hosts: ["model.example"] } }, {}];
  const settle = (runner, posture, listed = [], name = "bubblewrap") =>
    resolveEgress({ posture, listed }, runner, { name }, async () => ["packages.example:443"]);
  expect(await settle(agent)).toEqual({
    listed: [],
    runner: ["model.example:443"],
    registries: ["packages.example:443"],
  });
  expect(await settle(agent, "allowlist")).toEqual({ listed: [], runner: ["model.example:443"] });
  expect(await settle(command, undefined, ["a.example:443"])).toEqual({ listed: ["a.example:443"], runner: [] });
  expect([await settle(agent, "open"), await settle(command), await settle(agent, undefined, [], "none")]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});
