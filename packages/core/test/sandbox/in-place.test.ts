import { onMacOs } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { inPlaceVariables } from "../../src/sandbox/in-place.ts";

test("Java is given the private folders and IPv4 sockets, and the user's own options win", () => {
  const { JAVA_TOOL_OPTIONS } = inPlaceVariables({ HOME: "/my home", JAVA_TOOL_OPTIONS: "-Xmx1g" }, "/tmp/bl-1");
  expect(JAVA_TOOL_OPTIONS).toBe(
    '-Djava.io.tmpdir=/tmp/bl-1 "-Duser.home=/my home" -Djava.net.preferIPv4Stack=true -Xmx1g',
  );
});

test("on macOS, xcrun and clang keep their caches in the private home, and root certificates come from a file", () => {
  onMacOs();
  expect(inPlaceVariables({ HOME: "/own" }, "/tmp/bl-1")).toMatchObject({
    xcrun_db: "/own/.xcrun_db",
    CLANG_MODULE_CACHE_PATH: "/own/.clang-modules",
    SSL_CERT_FILE: "/etc/ssl/cert.pem",
  });
  expect(inPlaceVariables({ HOME: "/own", SSL_CERT_FILE: "/company.pem" }, "/tmp/bl-1").SSL_CERT_FILE).toBe(
    "/company.pem",
  );
});
