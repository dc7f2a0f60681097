// On Linux a filtered command has a network of its own, and can reach the proxy only by a Unix socket. This
// small program joins the two, from inside the sandbox. It decides nothing: ending it only cuts the command off.
import type { Exit } from "../../system/process/context.ts";
import { isLoopback, portOf } from "./hosts.ts";

const FORWARDER = `
const net = require("node:net");
const [socketPath, proxyPort, ...local] = process.argv.slice(1);
const join = (one, other) => {
  one.on("error", () => other.destroy()).pipe(other);
  other.on("error", () => one.destroy()).pipe(one);
};
const serve = (host, port, connect) =>
  new Promise((ready) => {
    const server = net.createServer({ allowHalfOpen: true }, (client) => connect(client.on("error", () => {})));
    server.on("error", ready).listen(port, host, ready);
  });
const toProxy = (client) => join(client, net.connect({ path: socketPath, allowHalfOpen: true }));
const toHost = (path) => (client) =>
  require("node:http")
    .request({ socketPath, method: "CONNECT", path })
    .on("error", () => client.destroy())
    .on("connect", ({ statusCode }, tunnel, head) => {
      if (statusCode !== 200) return client.destroy(), tunnel.destroy();
      client.write(head);
      join(client, tunnel);
    })
    .end();
const tunnels = local.flatMap((host) => {
  const [, name, port] = /^\\[?(.+?)\\]?:(\\d+)$/.exec(host);
  return (name === "localhost" ? ["127.0.0.1", "::1"] : [name]).map((each) => serve(each, port, toHost(host)));
});
Promise.all([serve("127.0.0.1", proxyPort, toProxy), ...tunnels]).then(() => console.log("ready"));
`;

/** What the shell calls itself, and so what its error messages begin with. */
const NAME = "bl-forwarder";

// The command takes the shell's place, so its exit code and signals are its own.
const START = `
set -f
{ /usr/bin/env -i "$1" -e "$2" "$3" "$4" $5 </dev/null 2>/dev/null & } | read -r _ ||
  { echo "$0: the forwarder to the egress proxy did not start" >&2; exit 126; }
shift 5
exec "$@"`;

export const neverStarted = ({ code, output }: Exit): boolean =>
  (code === 126 || code === 127) && output.startsWith(`${NAME}: `);

/** Where the forwarder listens. The network is private, so only a listed port could be in the way. */
export function forwarderPort(hosts: readonly string[]): number {
  let port = 23_128;
  while (hosts.some((host) => portOf(host) === port)) port += 1;
  return port;
}

/**
 * The command, behind a forwarder. Listed loopback ports also appear on the sandbox's own loopback, so that clients
 * that know nothing of proxies can reach a local database or model.
 */
export function behindForwarder(argv: readonly string[], socketPath: string, hosts: readonly string[]): string[] {
  const settings = [socketPath, String(forwarderPort(hosts)), hosts.filter(isLoopback).join(" ")];
  return ["/bin/sh", "-c", START, NAME, process.execPath, FORWARDER, ...settings, ...argv];
}
