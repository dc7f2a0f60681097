export { Allowlist } from "../../sandbox/egress/policy.ts";
export { egressFile, saveEgress } from "../../sandbox/egress/settings.ts";
export { chooseSandbox, type Sandbox } from "../../sandbox/sandbox.ts";
