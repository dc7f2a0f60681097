import { depthOf, type Policy } from "./policy.ts";

/** The system services that compilers and runtimes need. The keychain, the pasteboard and launchd are not among them. */
const SERVICES = [
  "com.apple.system.opendirectoryd.libinfo",
  "com.apple.system.opendirectoryd.membership",
  "com.apple.system.logger",
  "com.apple.system.notification_center",
  "com.apple.logd",
  "com.apple.bsd.dirhelper",
  "com.apple.FSEvents",
];
const NETWORK_SERVICES = [
  "com.apple.SystemConfiguration.configd",
  "com.apple.SystemConfiguration.DNSConfiguration",
  "com.apple.dnssd.service",
  "com.apple.networkd",
];
const CERTIFICATES = "com.apple.trustd.agent";

const quote = (text: string) => `"${text.replace(/["\\]/g, "\\$&")}"`;
const under = (path: string) => `(subpath ${quote(path)})`;

/** Translates a policy into a profile for macOS's sandbox-exec, where the last rule that matches decides. */
export function seatbeltProfile(policy: Policy): string {
  const writable = [
    policy.tree,
    policy.tmp,
    ...policy.writable,
    ...policy.private.map(({ dir }) => dir),
    ...policy.devices,
  ];
  const files = [
    ...policy.hidden.map((path) => ({ path, rule: `(deny file-read-data file-write* ${under(path)})` })),
    ...policy.readable.map((path) => ({ path, rule: `(allow file-read-data ${under(path)})` })),
    ...writable.map((path) => ({ path, rule: `(allow file-read-data file-write* ${under(path)})` })),
  ];
  const services = [
    ...SERVICES,
    ...(policy.network ? NETWORK_SERVICES : []),
    ...(policy.network || policy.ports ? [CERTIFICATES] : []),
  ];
  return [
    "(version 1)",
    "(deny default)",
    "(allow process-exec process-fork sysctl-read ipc-posix-sem ipc-posix-shm pseudo-tty file-read*)",
    "(allow signal process-info* (target same-sandbox))",
    // The engine's environment can be read from its process arguments.
    '(deny sysctl-read (sysctl-name-prefix "kern.procargs"))',
    `(allow mach-lookup ${services.map((name) => `(global-name ${quote(name)})`).join(" ")})`,
    '(allow file-write-data file-ioctl (regex #"^/dev/(null|zero|ptmx|dtracehelper|fd/[0-9]+)$"))',
    ...files.sort((a, b) => depthOf(a.path) - depthOf(b.path)).map(({ rule }) => rule),
    // Of Unix sockets, only the command's own and shared ones. Any other could be a daemon that acts outside the sandbox.
    `(allow network-bind network-inbound network-outbound ${writable.map(under).join(" ")})`,
    ...(policy.sockets?.length ? [`(allow network-outbound ${policy.sockets.map(under).join(" ")})`] : []),
    "(allow system-socket)",
    ...(policy.network
      ? [
          '(allow network-bind network-inbound (local ip "*:*"))',
          '(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))',
        ]
      : [
          '(allow network-bind network-inbound (local ip "localhost:*"))',
          ...(policy.ports ?? ["*"]).map((port) => `(allow network-outbound (remote ip "localhost:${port}"))`),
        ]),
  ].join("\n");
}
