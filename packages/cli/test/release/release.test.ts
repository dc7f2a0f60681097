import { execFile, execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { packageDigest } from "@bounded-loops/core/internal/prepare";
import { CALC, describeWith, FIX, type Project, project, writeFiles } from "@bounded-loops/test-support";
import { publint } from "publint";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { readManifest, republish, startRegistry, withDependencies } from "./registry.ts";

const ROOT = fileURLToPath(new URL("../../../..", import.meta.url));

/** The code blocks of a page, each under the file name on its first line. */
function snippets(page: string, language: string): Record<string, string> {
  const blocks = readFileSync(path.join(ROOT, "docs", page), "utf8").matchAll(/^```(\w+)\n(.*?)^```/gms);
  const wanted = [...blocks].filter(([, given]) => given === language);
  return Object.fromEntries(wanted.map(([, , code]) => [/^(?:\/\/|#) (\S+)\n/.exec(code)[1], code]));
}

describeWith(["verdaccio"], "the published packages", () => {
  let folder: string;
  let registry: Awaited<ReturnType<typeof startRegistry>>;
  let tarballs: string[];

  /** Runs a line as a user would type it, with npm set up for this registry alone. */
  const shell =
    ({ dir, env }: Pick<Project, "dir" | "env">) =>
    (line: string) =>
      promisify(execFile)("sh", ["-ec", line], {
        cwd: dir,
        env: { ...env, npm_config_userconfig: `${folder}/npmrc`, npm_config_cache: `${folder}/cache` },
      }).then(
        ({ stdout }) => stdout,
        (error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)),
      );

  beforeAll(async () => {
    folder = mkdtempSync(path.join(tmpdir(), "bl-release-"));
    const starting = startRegistry(folder).then((started) => (registry = started));
    const packing = promisify(execFile)(process.execPath, [path.join(ROOT, "scripts/pack.mjs"), folder]);
    tarballs = (await Promise.all([packing, starting]))[0].stdout.trim().split("\n");
    writeFiles(folder, { npmrc: registry.npmrc });

    const outside = withDependencies(["typescript", "@types/node"], ROOT);
    for (const name of ["cli", "core", "gates", "kit", "runners"]) {
      const dir = path.join(ROOT, "packages", name);
      withDependencies(Object.keys(readManifest(dir).dependencies ?? {}), dir, outside);
    }
    for (const dir of outside) await republish(registry.url, dir);
    const sh = shell({ dir: folder, env: { PATH: process.env.PATH, HOME: folder } });
    await sh('for tarball in *.tgz; do npm publish "./$tarball"; done');
  }, 900_000);
  afterAll(() => {
    registry?.stop();
    rmSync(folder, { recursive: true, force: true });
  });

  test("each is clean by publint, and has a README and the licence", async () => {
    expect(tarballs.length).toBeGreaterThanOrEqual(5);
    for (const file of tarballs) {
      const { messages } = await publint({
        pack: { tarball: new Uint8Array(readFileSync(file)).buffer },
        strict: true,
      });
      expect(messages, file).toEqual([]);
      const entries = execFileSync("tar", ["-tzf", file], { encoding: "utf8" }).split("\n");
      expect(entries, file).toEqual(expect.arrayContaining(["package/README.md", "package/LICENSE"]));
    }
  });

  test("scaffolded plugins are built, published and installed, and take a catalog loop to DONE", async () => {
    const author = project({ "package.json": "{}" });
    const asAuthor = shell(author);
    await asAuthor("npm install --save-dev @bounded-loops/cli");
    for (const [template, name] of [
      ["gate-plugin", "no-todos"],
      ["runner-plugin", "my-agent"],
    ]) {
      await asAuthor(`npx bl new ${template} ${name}; cd ${name}; npm install`);
      expect(author.has(`${name}/.gitignore`)).toBe(true);
      expect(await asAuthor(`cd ${name}; npm test`)).toMatch(/pass [35]\n. fail 0/);
      await asAuthor(`cd ${name}; npx bl trust`);
      expect(await asAuthor(`cd ${name}; npx bl lint example; npx bl run example --yes`)).toContain("[DONE]");
      await asAuthor(`cd ${name}; npm publish`);
    }

    const user = project({ "package.json": "{}", ".gitignore": "node_modules/\n" });
    const asUser = shell(user);
    await asUser(
      "npm install --save-dev @bounded-loops/cli bounded-loops-plugin-no-todos bounded-loops-plugin-my-agent",
    );
    await asUser("npx bl loops install bug-fix-red-green");
    const loop = ".bounded-loops/loops/bug-fix-red-green";
    const original = path.join(ROOT, "catalog/loops/bug-fix-red-green");
    expect(packageDigest(path.join(user.dir, loop))).toBe(packageDigest(original));
    const bug = 'replace(" ", "-")';
    const mend = String.raw`normalize("NFKD").replace(/\p{M}/gu, "").match(/\w+/g).join("-")`;
    user.write({
      [`${loop}/PROMPT.md`]: `Replace \`${bug}\` with \`${mend}\` in \`seed/slugify.mjs\`.\n`,
      [`${loop}/loop.yaml`]: JSON.stringify({
        ...parse(user.read(`${loop}/loop.yaml`)),
        plugins: ["bounded-loops-plugin-no-todos", "bounded-loops-plugin-my-agent"],
        runner: { default: "my-agent" },
        gate: {
          kind: "composite",
          gates: [
            { kind: "command", run: "node --test seed/slugify.test.mjs" },
            { kind: "no-todos", files: ["seed/slugify.mjs"], marker: bug },
          ],
        },
      }),
    });
    expect(JSON.parse(await asUser(`npx bl run ${loop} --yes --json`))).toMatchObject({ status: "DONE", laps: 1 });
    const receipt = await asUser("npx bl receipt --json");
    expect(receipt).toContain("bounded-loops-plugin-no-todos@0.1.0");
    expect(receipt).toContain("bounded-loops-plugin-my-agent@0.1.0");

    const [[documented, text]] = Object.entries(snippets("library.md", "yaml"));
    const there = path.dirname(documented);
    cpSync(path.join(author.dir, "no-todos/example"), path.join(user.dir, there), { recursive: true });
    user.write({ [documented]: text });
    expect(await asUser(`npx bl run ${there} --yes`)).toContain("[DONE]");
  }, 900_000);

  test("the code in the docs compiles and runs, on the tarballs", async () => {
    const code = snippets("library.md", "ts");
    expect(Object.keys(code)).toEqual(["fix.ts", "watch.ts", "syntax.ts", "script.ts", "plugins.test.ts"]);
    const reader = project({ ...CALC, ...code, "agent.sh": `#!/bin/sh\n${FIX}\n` });
    const sh = shell(reader);
    const library = tarballs.filter((file) => /-(core|gates|kit|runners)-/.test(path.basename(file)));
    await sh(`npm install ${library.join(" ")} zod typescript @types/node`);
    await sh("npx tsc --strict --module nodenext --types node --outDir .out *.ts; mv .out ../out");
    await sh('ln -s "$PWD/node_modules" "$PWD/package.json" ..');
    expect(await sh("node ../out/fix.js")).toBe("DONE 1\n");
    expect(await sh("node ../out/watch.js")).toBe("lap 0: fail\nKILLED DONE\n");
    expect(await sh("node --test ../out/plugins.test.js")).toMatch(/pass 8\n. fail 0/);
  });
});
