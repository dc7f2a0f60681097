import { posix } from "node:path";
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
  "com.apple.PowerManagement.control",
  // Codex does not start unless it can read its managed preferences.
  "com.apple.cfprefsd.agent",
  "com.apple.cfprefsd.daemon",
  // The proxy settings. Older uv panics without them, even offline.
  "com.apple.SystemConfiguration.configd",
  // Java's AWT and headless browsers.
  "com.apple.fonts",
  "com.apple.FontObjectsServer",
];
const NETWORK_SERVICES = [
  "com.apple.SystemConfiguration.DNSConfiguration",
  "com.apple.dnssd.service",
  "com.apple.networkd",
];
const CERTIFICATES = "com.apple.trustd.agent";

const quote = (text: string) => `"${text.replace(/["\\]/g, "\\$&")}"`;
const under = (path: string) => `(subpath ${quote(path)})`;
const foldersAbove = (path: string): string[] =>
  path === "/" ? [] : [...foldersAbove(posix.dirname(path)), posix.dirname(path)];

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
    ...policy.hidden.map((path) => ({ path, rule: `(deny file-read* file-write* ${under(path)})` })),
    ...policy.readable.map((path) => ({ path, rule: `(allow file-read* ${under(path)})` })),
    ...writable.map((path) => ({ path, rule: `(allow file-read* file-write* ${under(path)})` })),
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
    "(allow user-preference-read iokit-get-properties)",
    "(allow signal process-info* mach-priv-task-port (target same-sandbox))",
    '(allow iokit-open (iokit-registry-entry-class "RootDomainUserClient"))',
    // V8 and Java ask about the processor by writing to these.
    '(allow sysctl-write (sysctl-name "kern.tcsm_enable") (sysctl-name "kern.grade_cputype"))',
    // The engine's environment can be read from its process arguments.
    '(deny sysctl-read (sysctl-name-prefix "kern.procargs"))',
    `(allow mach-lookup ${services.map((name) => `(global-name ${quote(name)})`).join(" ")})`,
    '(allow mach-lookup (local-name "com.apple.cfprefsd.agent"))',
    '(allow file-write* file-ioctl (regex #"^/dev/(null|zero|random|urandom|tty|ptmx|dtracehelper|fd/[0-9]+)$"))',
    // Only the terminals that the command opened, and none of the user's.
    '(deny file-read* (regex #"^/dev/ttys"))',
    '(allow file-read* file-write* file-ioctl (require-all (regex #"^/dev/ttys") (extension "com.apple.sandbox.pty")))',
    ...files.sort((a, b) => depthOf(a.path) - depthOf(b.path)).map(({ rule }) => rule),
    // A hidden file seems absent, since tools that find one fail when they cannot read it. Paths can still be resolved.
    "(allow file-read-metadata (vnode-type DIRECTORY) (vnode-type SYMLINK))",
    // Bun opens each folder above its own.
    `(allow file-read-data ${foldersAbove(policy.tree)
      .map((path) => `(literal ${quote(path)})`)
      .join(" ")})`,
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
