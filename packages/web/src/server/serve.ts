import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { explain } from "@bounded-loops/core/internal/system";
import { getRequestListener } from "@hono/node-server";
import { MonitorAccess } from "./access.ts";
import { appOf } from "./app.ts";
import type { MonitorHost } from "./host.ts";
import { routesOf } from "./routes.ts";

const MAX_CONNECTIONS = 64;
const TIMEOUTS = { headersTimeout: 5000, requestTimeout: 10_000, connectionsCheckingInterval: 1000 };

export interface Monitor {
  /** For the terminal, and nowhere else. */
  token: string;
  /** Makes a link that lets one page look. It can be used once, within `forMs`. */
  link(forMs: number): string;
  close(): void;
}

/** Port 0 is any that is free. */
export async function serve(host: MonitorHost, port: number): Promise<Monitor> {
  const server = createServer(TIMEOUTS);
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error) => {
    const why = error.code === "EADDRINUSE" ? "another program has it" : explain(error);
    throw new Refusal(`port ${port} cannot be used: ${why}. Leave out --port to get a free one.`);
  });
  const { host: address } = new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  const access = new MonitorAccess(address);
  const app = appOf(address, access, new Map(Object.entries(routesOf(host, access))));
  server.on("request", getRequestListener(app.fetch));

  const place = host.runDir ? `runs/${encodeURIComponent(path.basename(host.runDir))}` : "";
  return {
    token: access.token,
    link: (forMs) => `http://${address}/#/${place}?ticket=${access.issue(forMs)}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
