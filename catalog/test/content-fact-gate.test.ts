import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import os from "node:os";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { basics, fails, loop, passes, supports, waits } from "./loop.ts";

const article = loop("content-fact-gate");

/** A site on loopback, where `/NNN/...` answers with that status. It is a proxy too, but only to `reaches`. */
async function serve(reaches?: number) {
  const asked: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    asked.push(url);
    const [, status, rest] = /^\/(\d+)(.*)/.exec(url) ?? [url, "200", ""];
    response.writeHead(Number(status), { location: rest.startsWith("/to/") ? rest.slice(4) : rest || url }).end();
  }).on("connect", ({ url }, socket) => {
    asked.push(url);
    socket.on("error", () => {});
    if (url !== `127.0.0.1:${reaches}`) return socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(reaches, "127.0.0.1").on("error", () => {})).pipe(socket);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterAll(() => void server.close());
  const { port } = server.address();
  return { url: `http://127.0.0.1:${port}`, port, asked };
}
const [site, other] = [await serve(), await serve()];
const proxy = await serve(site.port);
const saying = (text) => ({ "article.md": `# Notes\n\n${text.replaceAll("SITE", site.url)}\n` });
const own = (text) => article.check(saying(text));

beforeEach(() => {
  for (const name of ["http_proxy", "HTTP_PROXY", "no_proxy", "NO_PROXY"]) vi.stubEnv(name, "");
});

basics(article, { seed: /:6 .*410. It has moved to[\s\S]*:7 .*well-formed/, wreck: "is gone" });

test("live links pass in any form, and each page is requested once", async () => {
  await passes(own("[a](SITE/200/a#x), <SITE/200/a>, ![b](SITE/301/200) (SITE/200/b_(c)). `SITE/404`"));
  expect(site.asked).toEqual(["/200/a", "/301/200", "/200", "/200/b_(c)"]);
});

test.each([
  ["[a](SITE/404)", "answers 404"],
  ["See SITE/302/410.", "answers 410"],
  ["[a](SITE/302)", "redirects lead to no page"],
])("%s is dead", (text, why) => fails(own(text), new RegExp(`:3 .*is dead: .*${why}`)));

test.each([403, 429, 503])("a %i is neither dead nor a pass", async (status) => {
  expect(await own(`[a](SITE/${status})`)).toMatchObject({
    status: "error",
    said: expect.stringMatching("could not be checked"),
  });
});

test("with no network, a link is not called dead", async () => {
  const gone = createServer().listen(0, "127.0.0.1");
  await once(gone, "listening");
  const link = `[a](http://127.0.0.1:${gone.address().port}/)`;
  await once(gone.close(), "close");
  const interfaces = vi.spyOn(os, "networkInterfaces").mockReturnValue({});
  expect(await own(link)).toMatchObject({
    status: "error",
    said: expect.stringMatching("no network. Add --gate-network"),
  });
  interfaces.mockReturnValue({ eth0: [{ internal: false }] });
  await fails(own(link), "refuses connections");
  interfaces.mockRestore();
});

test("a proxy is used, and its refusal is not a dead link", async () => {
  vi.stubEnv("http_proxy", proxy.url);
  await passes(own("[a](SITE/200)"));
  expect(proxy.asked).toEqual([`127.0.0.1:${site.port}`]);
  expect((await own(`[a](${other.url}/200)`)).said).toMatch("not among the gate's hosts");
});

test("a repair may move an address, in a link or in bare text", () =>
  passes(article.attempt(saying("[a](SITE/200/guide) SITE/200/news"), saying("[a](SITE/404/guide) SITE/404/news"))));

test("only an address that the list gives needs no person", async () => {
  await supports(article.fix());
  await waits(article.attempt(saying("[a](SITE/200/shop)"), saying("[a](SITE/404/guide)")), "/200/shop");
});

test("a local address that the article did not link to is never requested", async () => {
  await fails(article.attempt(saying(`[a](${other.url}/200/guide)`), saying("[a](SITE/404/guide)")), "private address");
  expect((await own(`[a](SITE/302/to/${other.url}/200)`)).said).toMatch("private address");
  expect(other.asked).toEqual([]);
});
