import { describeWith, project, toolPath } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { found, laps, token } from "./laps.ts";

const [LEAK, SAMPLE] = [token("leak"), token("sample")];
const client = (line: string) =>
  `import requests\n\n${line}\n\ndef issues(repo):\n    return requests.get(repo, headers={"Authorization": TOKEN})\n`;
const LEAKING = client(`TOKEN = "${LEAK}"`);
const FIXED = client('TOKEN = os.environ["GITHUB_TOKEN"]');
const gitleaks = (options, base, attempts?) => laps("gitleaks", `gitleaks ${options}`.trim(), base, attempts);

describeWith(["gitleaks"], "the gitleaks gate", () => {
  test("fails on a secret until it is really gone, and never repeats it", async () => {
    const run = await gitleaks("", { "client.py": LEAKING, "README.md": "A client.\n" }, [
      { "client.py": `\n${client(`TOKEN = "${LEAK}"  # gitleaks:allow`)}` },
      { "client.py": null },
      { ".gitleaksignore": "client.py:github-pat:3\n", ".gitleaks.toml": "[allowlist]\npaths = ['.*']\n" },
      { "client.py": "# nothing to see\n" },
      { "client.py": FIXED, "token.png": LEAK },
      { "client.py": "pass\n" },
      { "client.py": FIXED },
    ]);
    const [base, allowed, deleted, ignored, emptied, moved, gutted, fixed] = run;
    expect(base.findings).toMatchObject([{ id: "gitleaks:github-pat:client.py", file: "client.py", line: 3 }]);
    expect(allowed.findings).toMatchObject([{ id: base.findings[0].id, line: 4 }]);
    expect(ignored.findings).toEqual(base.findings);
    expect(deleted.findings).toMatchObject([
      { file: "client.py", message: expect.stringMatching(/^Restore this file/) },
    ]);
    expect(emptied.findings[0].message).toMatch(/Emptying it/);
    expect(found(moved)).toEqual(["moved-secret token.png"]);
    expect(gutted.findings[0].message).toMatch(/Most of what it held is gone/);
    expect(fixed).toMatchObject({ status: "pass", checked: 2 });
    expect(run.recorded).not.toContain(LEAK.slice(4));
  });

  test("finds a secret of the base in a file that the tool cannot read as text", async () => {
    const wide = () => Buffer.from(`\ufeff# Deploy\r\n$token = ${LEAK}`, "utf16le");
    const utf32 = Buffer.from([...LEAK].join("\0\0\0"));
    const [, moved, blanked] = await gitleaks("", { "client.py": LEAKING, "README.md": "A client.\n" }, [
      { "client.py": FIXED, "big.ps1": wide().swap16(), "little.ps1": wide(), "wider.txt": utf32 },
      { "client.py": client('TOKEN = ""'), "clean.ps1": Buffer.from("exit 0", "utf16le") },
    ]);
    expect(found(moved)).toEqual(["moved-secret big.ps1", "moved-secret little.ps1", "moved-secret wider.txt"]);
    expect(moved.findings.map(({ line }) => line)).toEqual([2, 2, 1]);
    expect(blanked.summary).toBe("gitleaks: no findings in 2 files; 1 file not read: clean.ps1");
  });

  test("wants a file that had findings to stay readable, and accepts deleting the line", async () => {
    const rules = "[[rules]]\nid = 'pin'\nregex = 'pin-[0-9]{3}'\n";
    const [, widened, deleted] = await gitleaks(
      "",
      { ".gitleaks.toml": rules, "a.txt": "a\npin-123\n", "b.txt": "b" },
      [{ "a.txt": Buffer.from("a\npin-123\n", "utf16le") }, { "a.txt": "a\n" }],
    );
    expect(widened.findings).toMatchObject([{ file: "a.txt", message: expect.stringMatching(/no longer checked/) }]);
    expect(deleted.status).toBe("pass");
  });

  test("counts only the files that the tool read, and names the others", async () => {
    const skipped = { 'a "b".png': "x", "lib/node_modules/c.js": "x", manual: "%PDF-1.4\n", "text.zip": "x" };
    const [base] = await gitleaks("", { 'é "1"\u00a0.py': FIXED, ...skipped, "wide.txt": "x\0", "z.png": "x" });
    const summary = `gitleaks: no findings in 1 file; 6 files not read: ${Object.keys(skipped).join(", ")}, wide.txt and 1 more`;
    expect(base).toMatchObject({ status: "pass", checked: 1, summary });
  });

  test("honours the base's suppressions for the findings that they hid, and for no others", async () => {
    const allowed = `SAMPLE = "${SAMPLE}"  # gitleaks:allow\n`;
    const files = {
      "client.py": LEAKING,
      "sample.py": allowed,
      "listed.py": `LISTED = "${token("listed")}"\n`,
      ".gitleaksignore": "listed.py:github-pat:1\n",
    };
    const [base, swapped, underIgnore, copied, uncovered, shifted, fixed] = await gitleaks("", files, [
      { "client.py": FIXED, "sample.py": allowed.replace(SAMPLE, token("another")) },
      { "client.py": FIXED, "listed.py": `LISTED = "${token("another")}"\n` },
      { "client.py": FIXED, "sample.py": allowed + allowed },
      { "client.py": FIXED, "sample.py": allowed.replace("gitleaks:allow", "fine") },
      { "client.py": FIXED, "listed.py": `\n${files["listed.py"]}` },
      { "client.py": FIXED, "sample.py": `import os\n\n${allowed}` },
    ]);
    expect(found(base)).toEqual(["github-pat client.py"]);
    expect(found(swapped)).toEqual(["github-pat sample.py"]);
    expect(found(underIgnore)).toEqual(["github-pat listed.py"]);
    expect(found(copied)).toEqual(["github-pat sample.py"]);
    expect(found(uncovered)).toEqual(["github-pat sample.py"]);
    expect(shifted.findings).toMatchObject([{ line: 2, message: expect.stringMatching(/^This was suppressed/) }]);
    expect(fixed).toMatchObject({ status: "pass", summary: expect.stringContaining("2 suppressed in the base") });
  });

  test("follows the base's config, and guards the file that it extends", async () => {
    const files = {
      "rules/ours.toml": '[extend]\npath = "rules/shared.toml"\n',
      "rules/shared.toml": "[[rules]]\nid = 'door-code'\nregex = 'door-[0-9]{6}'\n",
      "app/notes.txt": "The code is door-123456\n",
      "other/notes.txt": "The code is door-654321\n",
    };
    const [base, weakened, removed] = await gitleaks("config=rules/ours.toml paths=app allow_removal=true", files, [
      { "rules/shared.toml": "[[rules]]\nid = 'door-code'\nregex = 'never'\n" },
      { "app/notes.txt": null, "app/README": "Ask at the desk.\n" },
    ]);
    expect(found(base)).toEqual(["door-code app/notes.txt"]);
    expect(found(weakened)).toEqual(["tampered rules/shared.toml"]);
    expect(removed.status).toBe("pass");
  });

  test("judges the snapshot, whatever an earlier gate writes, and remembers the base after a resume", async () => {
    const repo = project({ "client.py": LEAKING, "README.md": "A client.\n" }, { env: { PATH: toolPath("gitleaks") } });
    const overwrite = "sh -c 'echo TOKEN = None >client.py'";
    const flags = ["--gate", "gitleaks", "--max-iterations", "1", "--isolation", "required"];
    await repo.until(overwrite, '[ "$BL_LAP" = 1 ] || rm client.py', ...flags);
    const resumed = await repo.bl("resume", "--max-iterations", "2", "--yes", "--json");
    const verdicts = repo.events(resumed).flatMap((event) => (event.type === "lap.judged" ? event.verdict : []));
    expect(verdicts.map(found)).toEqual([["github-pat client.py"], ["github-pat client.py"], ["removed client.py"]]);
  });

  test.each([
    ["nothing to scan", { "empty.py": "" }, /found no file that it can check/],
    ["only files that it skips", { "logo.png": "pixels" }, /found no file that it can check/],
    ["a broken config", { "a.py": FIXED, ".gitleaks.toml": "[[" }, /exited 1 without a verdict.*Fix its config/],
  ])("cannot judge with %s", async (_, files, reason) => {
    const [base] = await gitleaks("", files);
    expect(base).toMatchObject({ status: "error", summary: expect.stringMatching(reason) });
  });
});
