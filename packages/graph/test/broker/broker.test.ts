import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { inspect } from "node:util";
import { describeWith } from "@bounded-loops/test-support";
import { afterEach, describe, expect, test, vi } from "vitest";
import { Broker, download } from "../../src/broker/broker.ts";
import { proxyFor } from "../../src/broker/connect.ts";
import { exchange } from "../../src/broker/exchange.ts";
import { listen, serve, signal, toLoopback } from "./server.ts";

const KEY = "dummy/Key+0123456789";
const credential = { variable: "MODEL_KEY", header: "Authorization", prefix: "Bearer " };
const SELF_SIGNED = "req -x509 -newkey rsa:2048 -nodes -keyout - -subj /CN=x -addext subjectAltName=DNS:model.test";

describeWith(["openssl"], "the broker", () => {
  const pem = execFileSync("openssl", SELF_SIGNED.split(" "), { stdio: "pipe" });
  const certificate = { key: pem, cert: pem };

  const ok = (response) => response.end("ok");
  const brokerFor = (local, more = {}) =>
    new Broker({ env: { MODEL_KEY: `${KEY}\n` }, local, resolve: toLoopback, ca: pem, ...more });
  const post = (broker, url) => broker.lease({ url, method: "POST", credential, ttlMs: 600_000 });
  const call = async (broker, url, message = {}) => broker.send(await post(broker, url), { signal, ...message });
  const ended = (outcome, words) => ({ outcome, reason: expect.stringContaining(words) });

  afterEach(() => vi.unstubAllEnvs());

  describe("a lease", () => {
    test("sends nothing until it is used, then once, to the pinned address under the host's own name", async () => {
      const { host, url, seen } = await serve(ok, certificate);
      const resolve = vi.fn(toLoopback);
      const broker = brokerFor([host], { resolve });
      const lease = await post(broker, `${url}/hook?a=1`);
      expect(inspect([broker, lease], { depth: 9, showHidden: true })).not.toContain(KEY);
      expect(await broker.send({ ...lease }, { signal })).toMatchObject({ outcome: "unsent" });
      expect(seen.connections).toBe(0);

      const message = { body: "héllo", headers: { authorization: "mine" }, signal };
      expect(await Promise.all([broker.send(lease, message), broker.send(lease, message)])).toMatchObject([
        { outcome: "answered", status: 200, body: Buffer.from("ok") },
        ended("unsent", "has been used"),
      ]);
      const headers = { host, authorization: `Bearer ${KEY}` };
      expect(seen.requests).toMatchObject([{ url: "/hook?a=1", servername: "model.test", body: "héllo", headers }]);
      expect(resolve).toHaveBeenCalledOnce();
    });

    test("expires", async () => {
      const { host, url, seen } = await serve(ok);
      let now = 0;
      const broker = brokerFor([host], { now: () => now });
      const lease = await post(broker, url);
      now = 600_000;
      expect(await broker.send(lease, { signal })).toEqual(ended("unsent", "expired"));
      expect(seen.connections).toBe(0);
    });

    test("is refused with the mend", async () => {
      const { host, url } = await serve(ok);
      await expect(post(brokerFor([]), url)).rejects.toThrow(`--allow-local ${host}`);
      await expect(post(brokerFor([host], { env: {} }), url)).rejects.toThrow("MODEL_KEY is not set");
      await expect(post(brokerFor([host], { env: { MODEL_KEY: "a\nb" } }), url)).rejects.toThrow("line break");
      const resolve = () => Promise.reject(new Error("ENOTFOUND"));
      await expect(post(brokerFor([host], { resolve }), url)).rejects.toThrow("could not be looked up");
    });
  });

  describe("a call is unsent", () => {
    test("when the certificate is untrusted or for another name, whatever the environment says", async () => {
      vi.stubEnv("NODE_TLS_REJECT_UNAUTHORIZED", "0");
      const { host, port, url, seen } = await serve(ok, certificate);
      expect(await call(brokerFor([host], { ca: undefined }), url)).toEqual(ended("unsent", "self-signed"));
      for (const other of [`other.test:${port}`, `127.0.0.1:${port}`]) {
        expect(await call(brokerFor([other]), `https://${other}`)).toEqual(ended("unsent", "altnames"));
      }
      expect(seen.requests).toEqual([]);
    });

    test("when it was stopped beforehand, or a header is not fit to send", async () => {
      const { host, url, seen } = await serve(ok);
      const broker = brokerFor([host]);
      expect(await call(broker, url, { signal: AbortSignal.abort() })).toEqual(ended("unsent", "stopped"));
      expect(await call(broker, url, { headers: { note: "a\r\nb: c" } })).toEqual(ended("unsent", "note"));
      expect(await call(broker, url, { headers: { Host: "other.test" } })).toEqual(ended("unsent", "cannot be set"));
      expect(seen.connections).toBe(0);
    });

    test("when the server hangs up during the handshake", async () => {
      const { host, url, server } = await serve(ok, certificate);
      server.prependListener("connection", (socket) => socket.end());
      expect(await call(brokerFor([host]), url)).toMatchObject({ outcome: "unsent" });
    });
  });

  test.each([
    ["hangs up", (response) => response.destroy(), "hang up"],
    ["stops half way", (response) => response.write("half", () => response.destroy()), "aborted"],
    ["says too much", (response) => response.end(Buffer.alloc(17 * 2 ** 20)), "(status 200) is over 16 MB"],
    ["is still thinking at a stop", (_, stop) => stop.abort(), "stopped"],
    [
      "switches protocol",
      (response) => response.writeHead(101, { connection: "upgrade", upgrade: "x" }).end(),
      "closed",
    ],
  ])("the outcome is unknown when the server %s", async (_, answer, words) => {
    const stop = new AbortController();
    const { host, url, seen } = await serve((response) => answer(response, stop));
    expect(await call(brokerFor([host]), url, { signal: stop.signal })).toEqual(ended("unknown", words));
    expect(seen.requests).toHaveLength(1);
  });

  test("an echoed key is masked however it is escaped, and other bytes are kept", async () => {
    const echoes = [KEY, KEY.replace("/", "\\/").replace("+", "\\u002B"), encodeURIComponent(KEY)];
    const framed = (text) => Buffer.concat([Buffer.from([0xff, 0]), Buffer.from(text)]);
    const { host, url } = await serve((response) => response.setHeader("echo", KEY).end(framed(echoes.join())));
    expect(await call(brokerFor([host]), url)).toMatchObject({
      headers: { echo: "[redacted]" },
      body: framed("[redacted],[redacted],[redacted]"),
    });
  });

  describe("a redirect", () => {
    const to = (location) => (response) => response.writeHead(307, { location }).end();

    test("of a POST is only an answer", async () => {
      const last = await serve(ok);
      const first = await serve(to(last.url));
      expect(await call(brokerFor([first.host, last.host]), first.url, { body: "x" })).toMatchObject({ status: 307 });
      expect(last.seen.connections).toBe(0);
    });

    test("of a download is checked at each hop", async () => {
      const last = await serve(ok, certificate);
      const first = await serve(to(`${last.url}/paper`));
      await expect(download(brokerFor([first.host]), first.url, signal)).rejects.toThrow(/not followed.*loopback/);
      expect(last.seen.connections).toBe(0);
      const got = await download(brokerFor([first.host, last.host]), first.url, signal);
      expect(got).toMatchObject({ status: 200, url: `${last.url}/paper` });
    });

    test("in a circle is given up", async () => {
      const { host, url } = await serve(to("/again"));
      await expect(download(brokerFor([host]), url, signal)).rejects.toThrow("more than 5 times");
    });
  });

  describe("HTTPS_PROXY", () => {
    test("is used for public hosts that NO_PROXY does not name", () => {
      vi.stubEnv("https_proxy", "http://proxy.test:3128").stubEnv("no_proxy", "direct.test");
      const via = (url, range) => proxyFor({ url: new URL(url), range })?.host;
      expect(via("https://api.test", "public")).toBe("proxy.test:3128");
      expect(via("https://direct.test", "public")).toBeUndefined();
      expect(via("https://api.test", "private")).toBeUndefined();
      vi.stubEnv("https_proxy", "socks5://proxy.test:1080");
      expect(() => via("https://api.test", "public")).toThrow("must be an http:// or https:// URL");
    });

    test("is asked for the pinned address, and sees neither the name nor the request", async () => {
      const { url, port, server, seen } = await serve(ok, certificate);
      const proxy = createServer();
      const through = new URL(`http://me:p%40ss@127.0.0.1:${await listen(proxy)}`);
      const route = { url: new URL(url), name: "model.test", address: "127.0.0.1", port, proxy: through, ca: pem };

      const sending = exchange(route, "POST", { body: "x", signal });
      const [asked, socket] = await once(proxy, "connect");
      socket.write("HTTP/1.1 200 Connected\r\n\r\n");
      server.emit("connection", socket);
      expect(await sending).toMatchObject({ status: 200 });
      expect([asked.url, asked.headers["proxy-authorization"]]).toEqual([
        `127.0.0.1:${port}`,
        `Basic ${btoa("me:p@ss")}`,
      ]);
      expect(seen.requests).toMatchObject([{ servername: "model.test", body: "x" }]);

      proxy.on("connect", (_, refused) => refused.end("HTTP/1.1 403 No\r\n\r\n"));
      expect(await exchange(route, "POST", { signal })).toEqual(ended("unsent", "answered 403"));
    });
  });
});
