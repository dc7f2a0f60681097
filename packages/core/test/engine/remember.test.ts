import { readFileSync } from "node:fs";
import { temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { rememberAccess } from "../../src/prepare/config/remember-access.ts";
import { grantTrust, whyUntrusted } from "../../src/prepare/config/trust.ts";
import { findProject } from "../../src/system/project.ts";

function configured(text: string) {
  const root = writeFiles(temporaryFolder(), { ".bounded-loops/config.toml": text });
  return findProject(root, { HOME: temporaryFolder() });
}

test("access is added to a trusted file, whose comments and other tables stay", async () => {
  const project = configured('# ours\n[defaults] # here\nenv = ["A"]\n\n[runners.mine]\nenv = ["B"]\n');
  grantTrust(project, project.root, []);
  const file = await (await rememberAccess(project, { env: ["C"], share: [`${project.root}/.env`] }))();
  expect(readFileSync(file, "utf8")).toBe(
    '# ours\n[defaults] # here\nenv = [ "A", "C" ]\nshare = [ ".env" ]\n\n[runners.mine]\nenv = ["B"]\n',
  );
  expect(whyUntrusted(project, project.root)).toBeUndefined();
});

test("a file that was never trusted, or cannot be edited by the line, is left alone", async () => {
  expect(await rememberAccess(configured('plugins = ["./theirs.mjs"]\n'), { env: ["C"] })).toBeUndefined();
  const project = configured('[defaults]\nenv = [\n  "A",\n]\n');
  grantTrust(project, project.root, []);
  expect(await rememberAccess(project, { env: ["C"] })).toBeUndefined();
});
