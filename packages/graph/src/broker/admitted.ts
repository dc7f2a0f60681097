// admitted.json: the endpoints that the operator has let a graph call, and what may be sent to each.
import { Effect } from "@bounded-loops/core/internal/model";
import * as z from "zod";
import { DataClass, isAbove } from "../manifest/fields.ts";

const Names = z.array(z.string().min(1)).min(1);

// A custom check, because its message does not repeat the value, which may be a key pasted in the wrong place.
const VariableName = z
  .string()
  .refine((name) => /^[A-Za-z_]\w*$/.test(name), "must be the name of a variable, such as MODEL_API_KEY, not the key");

const Instant = z
  .string()
  .trim()
  .toUpperCase()
  .transform((text) => text.replace(/^(\S+) (\d\d:\d\d)/, "$1T$2").replace(/(T\d\d:\d\d)(?=[Z+-])/, "$1:00"))
  .transform((text) => text.replace(/([+-]\d\d)(\d\d)$/, "$1:$2"))
  .pipe(z.iso.datetime({ offset: true, error: "must be a date, a time and a zone, such as 2030-01-31T18:00:00Z" }));

const isHost = (host: string) => !/[\s/\\@?#]/.test(host) && URL.canParse(`https://${host}`);

export const Endpoint = z.strictObject({
  connection_id: z.string().min(1),
  endpoint_scheme: z.enum(["https", "http"]),
  endpoint_host: z.string().refine(isHost, "must be a host or host:port, with no scheme, user or path"),
  endpoint_path: z.string().regex(/^\//, "must begin with /"),
  allowed_effect: Effect,
  expires_at: Instant,
  request_style: z.literal("openai_chat"),
  /** Left out for a local server that takes no key. */
  credential_env_var_name: VariableName.optional(),
  credential_header_name: z
    .string()
    .regex(/^[\w-]+$/, "must be the name of a header")
    .default("Authorization"),
  credential_header_prefix: z
    .string()
    .regex(/^[ -~]*$/, "must be one line of ASCII")
    .default("Bearer "),
  organization_id: z.string().default("local-org"),
  route_policy: z.strictObject({
    policy_digest: z.string().min(1),
    data_class_max: DataClass,
    allowed_providers: Names,
    allowed_models: Names,
    allowed_regions: Names,
    fallback_allowed: z.boolean().default(false),
    route_verifiable: z.boolean().default(false),
  }),
});
export type Endpoint = z.output<typeof Endpoint>;

export const Admitted = z.record(z.string(), Endpoint).superRefine((endpoints, context) => {
  for (const [key, { connection_id }] of Object.entries(endpoints)) {
    const message = `must be the same as its key, ${JSON.stringify(key)}`;
    if (connection_id !== key) context.addIssue({ code: "custom", path: [key, "connection_id"], message });
  }
});
export type Admitted = z.output<typeof Admitted>;

/** What an entry of connections.json says of where a call goes. */
export interface RouteRequest {
  provider_id: string;
  model_target: string;
  region: string;
  fallback?: boolean;
  route_policy_digest?: string;
}

export function expiry({ connection_id, expires_at }: Endpoint, now: number): string | undefined {
  if (now < Date.parse(expires_at)) return undefined;
  return `the admission of ${connection_id} expired at ${expires_at}. Give it a later expires_at.`;
}

/** Every reason why data of this class may not go by this connection, each with its fix. None means that it may. */
export function routeProblems(
  endpoint: Endpoint,
  connection: RouteRequest,
  dataClass: DataClass,
  now: number,
): string[] {
  const { connection_id: id, route_policy: policy } = endpoint;
  const unlisted = (what: "provider" | "model" | "region", used: string) => {
    const key = `allowed_${what}s` as const;
    const fix = `Use ${policy[key].join(" or ")}, or add it to ${key}.`;
    return !policy[key].includes(used) && `${id} is not admitted for the ${what} ${JSON.stringify(used)}. ${fix}`;
  };
  return [
    expiry(endpoint, now),
    unlisted("provider", connection.provider_id),
    unlisted("model", connection.model_target),
    unlisted("region", connection.region),
    isAbove(dataClass, policy.data_class_max) &&
      `${id} is admitted for ${policy.data_class_max} data at most, and this is ${dataClass}. Use another connection.`,
    connection.fallback &&
      !policy.fallback_allowed &&
      `${id} is not admitted as a fallback. Set its fallback to false, or fallback_allowed to true.`,
    (connection.route_policy_digest ?? policy.policy_digest) !== policy.policy_digest &&
      `${id} was bound under another route policy. Check this one, then copy its policy_digest to route_policy_digest.`,
  ].filter((problem) => typeof problem === "string");
}
