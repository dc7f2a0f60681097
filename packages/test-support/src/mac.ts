/** On Linux, what Seatbelt leaves a command: no overlays, its tree and home at other paths, and a /tmp that is read-only. */
export const AS_ON_A_MAC = { BOUNDED_LOOPS_MOUNTS: "off" };
