import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import path from "node:path";
import type { Network } from "../network.ts";
import type { ScriptedModel } from "./server.ts";

/**
 * Mocks the `hosts` that a client has built in, such as a login's token endpoint. It is a proxy that connects
 * to nothing: it ends each tunnel itself, under a certificate made in `folder`, and the scripted model answers.
 */
export async function tlsProxy(network: Network, model: ScriptedModel, hosts: string[], folder: string) {
  const make = (name: string, ...more: string[]) => {
    const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", `${name}.key`];
    const args = ["req", "-x509", ...key, "-subj", `/CN=Test ${name}`, "-out", `${name}.crt`, ...more];
    execFileSync("openssl", args, { cwd: folder, stdio: "pipe" });
    const [keyFile, certFile] = ["key", "crt"].map((kind) => readFileSync(path.join(folder, `${name}.${kind}`)));
    return { key: keyFile, cert: certFile };
  };
  make("authority");
  const names = `subjectAltName=${hosts.map((host) => `DNS:${host}`)}`;
  const signed = ["-CA", "authority.crt", "-CAkey", "authority.key"];
  const server = make("server", ...signed, "-addext", names, "-addext", "basicConstraints=CA:FALSE");

  const secure = createHttpsServer(server, model.handle);
  const asked = new Set<string>();
  const proxy = createServer().on("connect", (request, socket) => {
    asked.add(request.url.replace(/:443$/, ""));
    socket.on("error", () => socket.destroy()).write("HTTP/1.1 200 Connected\r\n\r\n");
    secure.emit("connection", socket);
  });
  const authority = path.join(folder, "authority.crt");
  return {
    /** Every host that a client asked for. */
    asked,
    env: {
      HTTPS_PROXY: `http://127.0.0.1:${await network.listen(proxy)}`,
      NO_PROXY: "127.0.0.1,localhost",
      NODE_EXTRA_CA_CERTS: authority,
      SSL_CERT_FILE: authority,
    },
  };
}
