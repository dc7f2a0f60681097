import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { namespaceAdvice } from "../../src/sandbox/bubblewrap.ts";

test("where AppArmor restricts user namespaces, the advice is a command that loads a profile for the real program", () => {
  const folder = writeFiles(temporaryFolder(), {
    restriction: "1\n",
    "it's here/bwrap": "",
    sudo: '#!/bin/sh\necho "$@"; [ "$1" != tee ] || cat\n',
  });
  symlinkSync("it's here/bwrap", `${folder}/bwrap`);
  const [, command] = namespaceAdvice(`${folder}/bwrap`, `${folder}/restriction`).split("`");
  const env = { PATH: `${folder}:${process.env.PATH}` };
  expect(execFileSync("sh", ["-c", command], { env, encoding: "utf8" }).trimEnd().split("\n")).toEqual([
    "tee /etc/apparmor.d/bwrap",
    `abi <abi/4.0>, profile bwrap "${folder}/it's here/bwrap" flags=(unconfined) { userns, }`,
    "apparmor_parser --replace /etc/apparmor.d/bwrap",
  ]);
});

test.each(["off", "absent"])("where the restriction is %s, AppArmor is not blamed", (name) => {
  const folder = writeFiles(temporaryFolder(), { off: "0\n" });
  expect(namespaceAdvice("/bin/sh", `${folder}/${name}`)).not.toContain("AppArmor");
});
