import { readlinkSync } from "node:fs";
import { AS_ON_A_MAC, describeWith, toolPath } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { checking, gateSaid, once } from "./answer.ts";

describeWith(["bubblewrap", "zsh"], "where nothing is mounted, as on a Mac", () => {
  test("/tmp and the checkout are out of reach, yet here-documents and sockets work under a long home", async () => {
    const listen = 'const s = net.createServer().listen(process.env.TMPDIR + "/" + "s".repeat(60), () => s.close())';
    const script = [
      "if touch /tmp/bl-test-written; then exit 9; fi",
      'if cat "$(cat checkout)/answer"; then exit 9; fi',
      "zsh -fc 'cat <<END\nhere\nEND'",
      `node -e '${listen}'`,
      'test -w "$HOME"; echo "$TMPDIR"',
    ];
    const repo = checking(script.join("\n"), {}, { ...AS_ON_A_MAC, PATH: toolPath("zsh") });
    repo.write({ checkout: repo.dir });
    repo.env.XDG_CACHE_HOME = `${repo.home}/${"long-".repeat(20)}`;
    const result = await once(repo, undefined, "--no-control");

    expect(result.json, result.said).toMatchObject({ status: "DONE", laps: 1 });
    const [link] = /\/tmp\/bl-[\da-f]{12}/.exec(gateSaid(repo, result).join(""));
    expect(() => readlinkSync(link)).toThrow("ENOENT");
  });
});
