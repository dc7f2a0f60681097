import { onTestFinished } from "vitest";

/** On Linux, what Seatbelt leaves a command: no overlays, its tree and home at other paths, and a /tmp that is read-only. */
export const AS_ON_A_MAC = { BOUNDED_LOOPS_MOUNTS: "off" };

/** Makes this process report macOS as its platform, until the current test ends. */
export function onMacOs() {
  const { platform } = process;
  Object.defineProperty(process, "platform", { value: "darwin" });
  onTestFinished(() => void Object.defineProperty(process, "platform", { value: platform }));
}
