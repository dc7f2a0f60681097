import { createServer } from "node:http2";
import { project } from "@bounded-loops/test-support";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../src/cluster.ts";
import { readTemporalSettings, secretFiles } from "../src/settings.ts";
import { listening } from "./rig.ts";

function set(variables: Record<string, string | undefined>) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
}

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (name.startsWith("TEMPORAL_")) vi.stubEnv(name, undefined);
  set({ HOME: project({}).home, XDG_CONFIG_HOME: undefined });
});
afterEach(() => void vi.unstubAllEnvs());

test("an empty variable is one that is not set", () => {
  const usual = readTemporalSettings();
  for (const name of ["ADDRESS", "NAMESPACE", "API_KEY", "TLS", "PROFILE", "TLS_CLIENT_KEY_PATH"])
    set({ [`TEMPORAL_${name}`]: "" });
  expect(readTemporalSettings()).toEqual(usual);
  expect(usual).toEqual({ namespace: "default", connection: { address: "localhost:7233" } });
});

test("only a plain no sends a key without TLS", () => {
  const hasTls = (TEMPORAL_TLS: string) => {
    set({ TEMPORAL_API_KEY: "dummy", TEMPORAL_TLS });
    return Boolean(readTemporalSettings().connection.tls);
  };
  expect(["", "1", "true", "True", "FALSE", "0"].map(hasTls)).toEqual([true, true, true, true, false, false]);
  expect(() => hasTls("yes")).toThrow("TEMPORAL_TLS must be true or false");
});

test("a missing profile, and a certificate without its key, are refused", () => {
  set({ TEMPORAL_PROFILE: "gone" });
  expect(secretFiles).toThrow(/settings cannot be read.*gone/);
  set({ TEMPORAL_PROFILE: undefined, TEMPORAL_TLS_CLIENT_CERT_DATA: "dummy" });
  expect(readTemporalSettings).toThrow("a client certificate and its key go together");
});

test("a server that turns a key down is not said to be out of reach", async () => {
  const server = createServer().on("stream", (stream) => {
    const denial = { "grpc-status": "16", "grpc-message": "the key has expired" };
    stream.respond({ ":status": 200, "content-type": "application/grpc", ...denial }, { endStream: true });
  });
  set({ TEMPORAL_ADDRESS: `127.0.0.1:${await listening(server)}` });
  onTestFinished(() => void server.close());
  await expect(connect()).rejects.toThrow(/does not let you in .*the key has expired.* Check TEMPORAL_API_KEY/);
});
