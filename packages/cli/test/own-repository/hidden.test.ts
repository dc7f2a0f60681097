// Outside the tree, nothing is there unless it was let in.
import { once as onceEmitted } from "node:events";
import { symlinkSync } from "node:fs";
import { createServer } from "node:net";
import path from "node:path";
import { describeWith, temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { expect, onTestFinished, test } from "vitest";
import { checking, gateSaid, MEND, once, withAndWithoutOverlays, workerSaid } from "./answer.ts";

const SAMPLE = "password = only-a-sample\n";
const present = (paths) =>
  `for each in ${paths.map((each) => `"${each}"`).join(" ")}; do [ ! -e "$each" ] || echo "$each"; done`;

withAndWithoutOverlays("the machine", (env) => {
  test("has no other project, shell file, login or second clone, for worker and gate", async () => {
    const names = [
      "code/shop/.env",
      ".bashrc",
      ".config/gh/hosts.yml",
      ".cargo/credentials.toml",
      ".cache/app/session",
      "../clone/answer",
    ];
    const look = present(names.map((name) => `$HOME/${name}`));
    const repo = checking(look, {}, env);
    writeFiles(repo.home, {
      ...Object.fromEntries(names.map((name) => [name, "private"])),
      ".cargo/bin/tool": "#!/bin/sh\n",
    });
    repo.env.PATH = `${repo.home}/.cargo/bin:${repo.env.PATH}`;
    const result = await once(repo, `${look}; tool && ${MEND}`, "--no-control");
    expect([result.json.status, workerSaid(repo, result), ...gateSaid(repo, result)]).toEqual(["DONE", "", "", ""]);
  });

  test("has a home and a store that the person reaches through links", async () => {
    const repo = checking("touch ~/new; cat ~/.cargo/registry/crate", {}, env);
    writeFiles(repo.root, { "disk/registry/crate": "stored\n", "home/.cargo/.keep": "" });
    symlinkSync("../../disk/registry", path.join(repo.home, ".cargo/registry"));
    symlinkSync("home", path.join(repo.root, "linked-home"));
    repo.env.HOME = path.join(repo.root, "linked-home");
    expect(gateSaid(repo, await once(repo, MEND, "--no-control"))).toEqual(["stored\n", "stored\n"]);
  });

  test("keeps what lap 0 wrote in the gate's home, and nothing that a later lap or the worker did", async () => {
    const repo = checking("cat ~/log 2>/dev/null || true; cat answer >> ~/log", {}, env);
    const result = await repo.until(
      "sh check.sh",
      `echo worker >> ~/log; [ $BL_LAP = 1 ] && echo other > answer || ${MEND}`,
      "--no-control",
    );
    expect(gateSaid(repo, result)).toEqual(["", "bad\n", "bad\n"]);
    expect(repo.has("../home/log")).toBe(false);
  });
});

describeWith(["bubblewrap"], "what is let in", () => {
  test("is what PATH and the dependencies lead to, without the secrets beside it", async () => {
    const repo = checking("tool; cat node_modules/linked/index.js", { ".gitignore": "node_modules\n" });
    writeFiles(repo.home, {
      "apps/tool-1/bin/tool": '#!/bin/sh\ncat "$HOME/apps/tool-1/lib/data"\n',
      "apps/tool-1/lib/data": "installed\n",
      "apps/tool-1/.git/config": "private",
      "code/cloned/.git/config": "private",
      ".local/bin/.keep": "",
      ".local/share/app/login": "private",
      "code/linked/index.js": "linked\n",
      "code/linked/.env": "private",
    });
    repo.write({ "node_modules/.keep": "" });
    symlinkSync(path.join(repo.home, "code/cloned"), path.join(repo.dir, "node_modules/cloned"));
    symlinkSync("tool-1", path.join(repo.home, "apps/current"));
    symlinkSync("../../apps/current/bin/tool", path.join(repo.home, ".local/bin/tool"));
    symlinkSync(path.join(repo.home, "code/linked"), path.join(repo.dir, "node_modules/linked"));
    repo.env.PATH = `${repo.home}/.local/bin:${repo.env.PATH}`;
    const result = await once(
      repo,
      `${present(["$HOME/.local/share/app", "node_modules/linked/.env", "node_modules/cloned/.git/config", "$HOME/apps/tool-1/.git"])}; ${MEND}`,
      "--no-control",
    );
    expect([workerSaid(repo, result), ...gateSaid(repo, result)]).toEqual([
      "",
      "installed\nlinked\n",
      "installed\nlinked\n",
    ]);
  });

  test("has none of the project's ignored secrets, whether known by name or by content", async () => {
    const secrets = {
      "infra/terraform.tfstate": "{}",
      ".dev.vars": "A=1",
      "deploy.json": '{ "type": "service_account", "private_key": "0123456789abcdef" }',
      "local/settings.ini": "db_password = correct-horse\n",
      "local_settings.py": "SECRET_KEY = 'correct-horse'\n",
      "compose.override.yml": "environment:\n  - DB_PASSWORD=correct-horse\n",
      "app.xml": "<db><password>correct-horse</password></db>",
      ".env.local": "URL=elsewhere\n",
    };
    const plain = { ".env": "URL=here\r\n", "local/colours.ini": "token = <yours>\n", "local/copy.ini": SAMPLE };
    const names = Object.keys({ ...secrets, ...plain });
    const repo = checking(":", {
      ".gitignore": `${names.join("\n")}\nlocal\n`,
      ".env.example": "URL=here\n",
      "test/sample.ini": SAMPLE,
    });
    repo.write({ ...secrets, ...plain });
    const result = await once(repo, present(names));
    expect(workerSaid(repo, result)).toBe(".env\nlocal/colours.ini\nlocal/copy.ini\n");
    expect(result.stderr).toMatch(/kept out .*--share/);
    expect(result.stderr).not.toContain("git add");
  });

  test("has no copy of a held-out check among the build output", async () => {
    const held = 'check("an unusual input", 987654)\n';
    const repo = checking(":", { ".gitignore": "cache\nnode_modules\n", "test/unseen.js": held });
    repo.write({
      "cache/unseen.js.map": "",
      "cache/bundle": 'c("an unusual input",987654)',
      "cache/other": "",
      "node_modules/.cache/a": held,
      "node_modules/b": "",
    });
    const result = await once(repo, "find cache node_modules -type f | sort", "--held-out=test/unseen.js");
    expect(workerSaid(repo, result)).toBe("cache/other\nnode_modules/b\n");
  });

  test("by --share is there for worker and gate, cannot be changed, and is never delivered", async () => {
    const read = 'cat .env "$HOME/data/a"';
    const repo = checking(read, { ".gitignore": ".env\n" });
    repo.write({ ".env": "own\n", "../home/data/a": "outside\n" });
    const result = await once(
      repo,
      `${read}; echo new | tee .env ~/data/a >/dev/null 2>&1; ${MEND}`,
      "--share=.env",
      "--share=~/data",
    );
    expect([workerSaid(repo, result), ...gateSaid(repo, result)]).toEqual(Array(3).fill("own\noutside\n"));
    expect((await repo.bl("diff", "--json")).json.files).toEqual([{ path: "answer", change: "edited" }]);
    expect([repo.read(".env"), repo.read("../home/data/a")]).toEqual(["own\n", "outside\n"]);
  });

  test("never includes the keys or the records, whatever is shared", async () => {
    const repo = checking(":");
    await once(repo);
    const result = await once(
      repo,
      'find "$HOME/.config" "$HOME/.cache" -name "*.pem" -o -name answer',
      "--share",
      repo.home,
    );
    expect(workerSaid(repo, result)).toBe("");
    for (const typed of [".bounded-loops/runs", ".git", "missing"])
      expect((await once(repo, MEND, "--share", typed)).code).toBe(2);
  });

  test.runIf(process.platform === "linux")(
    "is a socket only if it is shared, which the control run asks for",
    async () => {
      const socket = path.join(temporaryFolder(), "db.sock");
      const server = createServer((client) => client.end()).listen(socket);
      onTestFinished(() => void server.close());
      await onceEmitted(server, "listening");
      const repo = checking(`node -e 'require("net").connect("${socket}")'`);
      expect((await once(repo)).json.reason).toMatch(new RegExp(`Add --share ${socket}$`));
      expect((await once(repo, MEND, "--share", socket)).json.status).toBe("DONE");
    },
  );
});
