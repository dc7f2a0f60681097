import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { explain } from "@bounded-loops/core/internal/system";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { secureHeaders } from "hono/secure-headers";
import * as z from "zod";
import { documentOf, policyOf } from "../document.ts";
import { MonitorAccess } from "./access.ts";
import type { MonitorHost } from "./host.ts";
import { type ApiRoute, routesOf } from "./routes.ts";

const MAX_CONNECTIONS = 64;
const TIMEOUTS = { headersTimeout: 5000, requestTimeout: 10_000, connectionsCheckingInterval: 1000 };

export interface Monitor {
  /** For the terminal, and nowhere else. */
  token: string;
  /** Makes a link that lets one page look. It can be used once, within `forMs`. */
  link(forMs: number): string;
  close(): void;
}

/** Below the ports that systems hand out by themselves. */
const [FIRST_PORT, PORTS] = [20_000, 12_000];

/** A project keeps its port, so that an open page finds the monitor again after a restart. */
const portOf = (root: string) => FIRST_PORT + (createHash("sha256").update(root).digest().readUInt32BE() % PORTS);

/** Port 0 is any that is free. */
export async function serve(host: MonitorHost, port: number | undefined): Promise<Monitor> {
  const server = createServer(TIMEOUTS);
  server.maxConnections = MAX_CONNECTIONS;
  const listen = (on: number) => once(server.listen(on, "127.0.0.1"), "listening");
  await listen(port ?? portOf(host.project.root)).catch((error) => {
    if (port === undefined) return listen(0);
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

/** Room for the longest guidance, in any script. */
const BODY_BYTES = 128 * 1024;

/** The checks that run before every route. */
function appOf(host: string, access: MonitorAccess, routes: Map<string, ApiRoute>): Hono {
  const page = documentOf();
  const policy = `${policyOf("'self'")}; frame-ancestors 'none'`;
  const app = new Hono();

  app.use(secureHeaders({ strictTransportSecurity: false, xFrameOptions: "DENY", referrerPolicy: "same-origin" }));
  app.use(async (context, next) => {
    context.header("Content-Security-Policy", policy);
    context.header("Cache-Control", "no-store");
    // Any other name for this address, localhost included, can be made to lead somewhere else.
    return context.req.header("host") === host ? next() : context.text(`Open http://${host}/ instead.`, 403);
  });

  app.get("/", (context) => context.html(page));

  app.post(
    "/api/:route",
    bodyLimit({
      maxSize: BODY_BYTES,
      onError: (context) => context.json({ error: `a request can be at most ${BODY_BYTES / 1024} KB` }, 413),
    }),
    async (context) => {
      const { req } = context;
      if (req.header("origin") !== `http://${host}`) return context.json({ error: "not from the monitor's page" }, 403);
      const route = routes.get(req.param("route"));
      if (!route) return context.json({ error: "there is no such route" }, 404);
      const right = access.rightOf(req.header("authorization")?.replace(/^Bearer /, "") ?? "");
      if (route.right !== "none" && right !== "act" && right !== route.right)
        return context.json({ error: "this takes the token that bl printed in its terminal" }, 401);
      return context.json(await route.answer(await req.json()));
    },
  );

  app.onError((error, context) => {
    if (error instanceof z.ZodError) return context.json({ error: z.prettifyError(error) }, 400);
    if (error instanceof SyntaxError) return context.json({ error: "the request is not JSON" }, 400);
    return context.json({ error: explain(error) }, error.name === "Refusal" ? 409 : 500);
  });
  return app;
}
