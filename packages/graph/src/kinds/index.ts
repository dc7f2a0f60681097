import type { GraphNode } from "@bounded-loops/core/internal/model";
import { approval } from "./approval.ts";
import { audit } from "./audit.ts";
import { join, subgraph } from "./join.ts";
import type { NodeKind } from "./kind.ts";
import { loop } from "./loop.ts";
import { publish } from "./publish.ts";
import { researchClaim } from "./research-claim.ts";
import { researchSource } from "./research-source.ts";
import { review } from "./review.ts";
import { router } from "./router.ts";
import { tool } from "./tool.ts";
import { verifier } from "./verifier.ts";

const KINDS: { [Name in GraphNode["kind"]]: NodeKind<Name> } = {
  loop,
  tool,
  verifier,
  router,
  join,
  approval,
  review,
  publish,
  research_source: researchSource,
  research_claim: researchClaim,
  audit,
  subgraph,
};

export const kindNamed = <Name extends GraphNode["kind"]>(name: Name): NodeKind<Name> => KINDS[name];
