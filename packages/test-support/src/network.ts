import { spawn } from "node:child_process";
import { once } from "node:events";
import type { AddressInfo, Server } from "node:net";
import { onTestFinished, test } from "vitest";
import { describeWith } from "./tools.ts";

// Keeps the namespace alive, and hands a listening socket to the test each time it asks for one.
const KEEPER = `
process.on("message", () => {
  const server = require("node:net").createServer();
  server.listen(0, "127.0.0.1", () => process.send("socket", server, () => server.close()));
});
process.send("ready");`;

/** macOS has no network namespaces. On a machine that holds nothing to lose, this lets the tests use its own network. */
const USES_OWN_NETWORK = process.platform !== "linux" && Boolean(process.env.BL_TEST_OWN_NETWORK);

const ownNetwork = {
  prefix: [] as string[],
  async listen(server: Server) {
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    return (server.address() as AddressInfo).port;
  },
};

export type Network = Awaited<ReturnType<typeof loopbackOnly>>;

/**
 * A network namespace that holds nothing but loopback, until the current test ends. Commands run under `prefix` are
 * inside it. A server given to `listen` stays in this process and answers on the namespace's loopback.
 */
export async function loopbackOnly() {
  if (USES_OWN_NETWORK) return ownNetwork;
  const root = process.getuid() === 0;
  const asUser = root ? [] : ["--user", "--map-current-user", "--keep-caps"];
  const inside = ["sh", "-c", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', "sh"];
  const keeper = spawn("unshare", [...asUser, "--net", ...inside, process.execPath, "-e", KEEPER], {
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  onTestFinished(() => void keeper.kill("SIGKILL"));
  await new Promise((resolve, reject) => {
    keeper.once("message", resolve).once("error", reject);
    keeper.once("exit", () => reject(new Error("could not make a network namespace with unshare")));
  });

  return {
    prefix: ["nsenter", `--target=${keeper.pid}`, "--net", ...(root ? [] : ["--user", "--preserve-credentials"])],
    /** Resolves to the port. Wait for one call before making the next. */
    async listen(server: Server) {
      keeper.send("listen");
      const [, socket] = await once(keeper, "message");
      await once(server.listen(socket), "listening");
      onTestFinished(() => void server.close());
      return (server.address() as AddressInfo).port;
    },
  };
}

/** A suite that runs these tools under `loopbackOnly`. */
export function describeOffline(tools: string[], title: string, suite: () => void) {
  if (process.platform === "linux" || USES_OWN_NETWORK) return describeWith(["bubblewrap", ...tools], title, suite);
  return test(title, ({ skip }) => skip("needs a network namespace, which only Linux has"));
}
