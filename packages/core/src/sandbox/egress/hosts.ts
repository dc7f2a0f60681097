// An allowlist entry is kept as `name:port`, where the name is spelt as a URL parser would and may begin with `*.`.
import * as z from "zod";

const DEFAULT_PORTS: Record<string, string> = { http: "80", ws: "80" };
const ENTRY = /^(?:(?<scheme>[a-z]+):\/\/)?(?<star>\*\.)?(?<name>\[[^\]]+\]|[^\s:/@*?#,\\]+)(?::(?<port>\d{1,5}))?\/?$/;
const LOOPBACK = /^(localhost|127\.\d+\.\d+\.\d+|\[::1\]):\d+$/;

/** A host as people write it: `name`, `name:port`, `*.name` or a bare URL. The port is 443 unless it says otherwise. */
export const AllowedHost = z.string().transform((typed, context) => {
  const { scheme = "", star = "", name = "", port } = ENTRY.exec(typed.trim().toLowerCase())?.groups ?? {};
  const number = Number(port ?? DEFAULT_PORTS[scheme] ?? 443);
  const host = name.startsWith(".") ? undefined : destination(name, number);
  if (host && number >= 1 && number <= 65_535) return star + host;
  const fix = "Write a name with no path, such as registry.example.com, *.example.com or localhost:5432";
  context.addIssue({ code: "custom", message: `${JSON.stringify(typed)} is not a host. ${fix}` });
  return z.NEVER;
});

/** The one spelling of a place to connect to, or undefined if the name is not valid. */
export function destination(name: string, port: number): string | undefined {
  const url = URL.parse(`http://${name}`);
  return url ? `${url.hostname.replace(/\.$/, "")}:${port}` : undefined;
}

/** `*.example.com` covers every name beneath example.com, but not example.com itself. */
export const allows = (hosts: readonly string[], wanted: string): boolean =>
  hosts.some((host) => (host.startsWith("*.") ? wanted.endsWith(host.slice(1)) : wanted === host));

/** Whether a list in the format of NO_PROXY names this host, or a domain above it. */
export function isBypassed(list: string, host: string): boolean {
  const name = host.slice(0, host.lastIndexOf(":"));
  return list
    .toLowerCase()
    .split(/[\s,]+/)
    .map((entry) => entry.replace(/^\*?\./, ""))
    .some((entry) => entry === "*" || [name, host].some((each) => entry && `.${each}`.endsWith(`.${entry}`)));
}

export const isLoopback = (host: string): boolean => LOOPBACK.test(host);

export const portOf = (host: string): number => Number(host.slice(host.lastIndexOf(":") + 1));
