// The clouds that serve Claude. A variable turns each on, and then no request may go to any other provider.
import { Refusal } from "@bounded-loops/core";
import type { Account } from "../agent/account.ts";
import type { Env } from "../agent/define.ts";
import { hostOf, pick } from "../agent/settings.ts";
import { GOOGLE_CREDENTIALS_FIX, GOOGLE_TOKEN_HOSTS, vertexHost } from "../agent/vertex.ts";

interface Cloud {
  name: string;
  /** Any one of these variables is enough to sign in. */
  credentials: string[];
  fix: string;
  /** The further variables that it reads. */
  reads: RegExp;
  /** The variables that put a gateway in place of `hosts`. */
  baseUrls: string[];
  hosts(env: Env): string[];
  /** Needed behind a gateway too, unless that does the signing in. */
  tokenHosts?: string[];
}

const awsRegion = (env: Env) => env.AWS_REGION || env.AWS_DEFAULT_REGION || "us-east-1";
const AWS = {
  credentials: ["AWS_BEARER_TOKEN_BEDROCK", "AWS_ACCESS_KEY_ID"],
  fix: 'the sandbox hides ~/.aws, so run: eval "$(aws configure export-credentials --format env)"',
  reads: /^(AWS_(REGION|DEFAULT_REGION|SECRET_ACCESS_KEY|SESSION_TOKEN)|ANTHROPIC_(BEDROCK_.*|.*_AWS_REGION))$/,
};

/** By the name that each has in CLAUDE_CODE_USE_NAME and CLAUDE_CODE_SKIP_NAME_AUTH. The first that is on is used. */
const CLOUDS: Record<string, Cloud> = {
  BEDROCK: {
    ...AWS,
    name: "Amazon Bedrock",
    baseUrls: ["ANTHROPIC_BEDROCK_BASE_URL", "AWS_ENDPOINT_URL_BEDROCK_RUNTIME"],
    hosts: (env) =>
      [awsRegion(env), env.ANTHROPIC_SMALL_FAST_MODEL_AWS_REGION || awsRegion(env)].flatMap((region) =>
        ["bedrock", "bedrock-runtime"].map((service) => `${service}.${region}.amazonaws.com`),
      ),
  },
  FOUNDRY: {
    name: "Microsoft Foundry",
    credentials: ["ANTHROPIC_FOUNDRY_API_KEY", "ANTHROPIC_FOUNDRY_AUTH_TOKEN"],
    fix: "set ANTHROPIC_FOUNDRY_API_KEY or ANTHROPIC_FOUNDRY_AUTH_TOKEN",
    reads: /^ANTHROPIC_FOUNDRY_RESOURCE$/,
    baseUrls: ["ANTHROPIC_FOUNDRY_BASE_URL"],
    hosts({ ANTHROPIC_FOUNDRY_RESOURCE: resource }) {
      if (resource) return [`${resource}.services.ai.azure.com`];
      throw new Refusal("Microsoft Foundry needs ANTHROPIC_FOUNDRY_RESOURCE or ANTHROPIC_FOUNDRY_BASE_URL");
    },
  },
  ANTHROPIC_AWS: {
    name: "Claude Platform on AWS",
    credentials: ["ANTHROPIC_AWS_API_KEY", "AWS_ACCESS_KEY_ID"],
    fix: AWS.fix,
    reads: new RegExp(`${AWS.reads.source}|^ANTHROPIC_AWS_WORKSPACE_ID$`),
    baseUrls: ["ANTHROPIC_AWS_BASE_URL"],
    hosts: (env) => [`aws-external-anthropic.${awsRegion(env)}.api.aws`],
  },
  MANTLE: {
    ...AWS,
    name: "Amazon Bedrock Mantle",
    baseUrls: ["ANTHROPIC_BEDROCK_MANTLE_BASE_URL"],
    hosts: (env) => [`bedrock-mantle.${awsRegion(env)}.api.aws`],
  },
  VERTEX: {
    name: "Google Vertex AI",
    credentials: ["GOOGLE_APPLICATION_CREDENTIALS"],
    fix: GOOGLE_CREDENTIALS_FIX,
    reads: /^(CLOUD_ML_REGION|VERTEX_REGION_.*|ANTHROPIC_VERTEX_PROJECT_ID|GOOGLE_CLOUD_PROJECT|GCLOUD_PROJECT)$/,
    baseUrls: ["ANTHROPIC_VERTEX_BASE_URL"],
    hosts: (env) =>
      [
        env.CLOUD_ML_REGION || "us-east5",
        ...Object.entries(env).flatMap(([name, region]) => (name.startsWith("VERTEX_REGION_") && region) || []),
      ].map(vertexHost),
    tokenHosts: GOOGLE_TOKEN_HOSTS,
  },
};

const SWITCH = "CLAUDE_CODE_USE_";
/** The switches with that prefix that choose no provider. */
const FEATURES = ["POWERSHELL_TOOL", "NATIVE_FILE_SEARCH", "COWORK_PLUGINS", "CCR_V2"];

const isOn = (value = "") => /^(1|true|yes|on)$/i.test(value.trim());

/** The variables that are on and choose a provider, known or not. */
export const providerSwitches = (env: Env): string[] =>
  Object.keys(env).filter(
    (name) => name.startsWith(SWITCH) && isOn(env[name]) && !FEATURES.includes(name.slice(SWITCH.length)),
  );

function accessTo(id: string, cloud: Cloud, env: Env) {
  const skip = `CLAUDE_CODE_SKIP_${id}_AUTH`;
  const isSkipped = isOn(env[skip]);
  const baseUrl = cloud.baseUrls.find((name) => env[name]);
  return {
    ...cloud,
    isMissing: !isSkipped && !cloud.credentials.some((name) => env[name]),
    names: [
      ...[SWITCH + id, ...cloud.credentials, ...cloud.baseUrls],
      ...Object.keys(env).filter((name) => cloud.reads.test(name)),
      // A gateway that signs in to the cloud takes a token of its own.
      ...(isSkipped ? [skip, "ANTHROPIC_AUTH_TOKEN"] : []),
    ],
    hosts: [
      ...(baseUrl ? [hostOf(String(env[baseUrl]), baseUrl)] : cloud.hosts(env)),
      ...(isSkipped ? [] : (cloud.tokenHosts ?? [])),
    ],
  };
}

/** The cloud that the user has turned on, if there is one. */
export function cloudAccount(env: Env): { account: Account; hosts: string[] } | undefined {
  const ids = providerSwitches(env).map((name) => name.slice(SWITCH.length));
  const unknown = ids.find((id) => !Object.hasOwn(CLOUDS, id));
  if (unknown) {
    throw new Refusal(
      `${SWITCH}${unknown} is set, and bl does not know that provider, so your code could go to another. Unset it, or start claude with --agent-cmd`,
    );
  }
  const [first] = Object.keys(CLOUDS).filter((id) => ids.includes(id));
  // With both on, Claude Code chooses between Bedrock and Mantle by the model's name.
  const used = Object.entries(CLOUDS)
    .filter(([id]) => id === first || (first === "BEDROCK" && id === "MANTLE" && ids.includes(id)))
    .map(([id, cloud]) => accessTo(id, cloud, env));
  const [main] = used;
  if (!main) return undefined;
  const { name, fix, isMissing, credentials } = main;
  const variables = pick(
    env,
    used.flatMap(({ names }) => names),
  );
  return {
    account: {
      kind: "key",
      name: isMissing ? `no credentials for ${name} were found` : `your ${name} account`,
      fix: isMissing ? fix : `check ${credentials.find((each) => env[each]) ?? "the gateway's token"}`,
      missing: isMissing,
      variables,
    },
    hosts: [...new Set(used.flatMap(({ hosts }) => hosts))],
  };
}
