import { readFile } from "node:fs/promises";
import path from "node:path";
import * as z from "zod";
import type { ScanCopy } from "./copy.ts";
import { lineOf, stillNeeded, upgrade } from "./dependencies.ts";
import { withoutComments } from "./hollowing.ts";
import { listOf } from "./report.ts";
import { digest, type Hit, noLongerScanned, resourceGone } from "./scanner.ts";

const Lines = z.object({ StartLine: z.int().optional(), EndLine: z.int().optional() });
const Result = z.object({
  Target: z.string(),
  Class: z.string(),
  Type: z.string().optional(),
  Packages: listOf(z.object({ Name: z.string().optional(), Version: z.string().optional() })),
  Vulnerabilities: listOf(
    z.object({
      VulnerabilityID: z.string(),
      PkgName: z.string(),
      InstalledVersion: z.string(),
      FixedVersion: z.string().default(""),
      Title: z.string().optional(),
    }),
  ),
  Misconfigurations: listOf(
    z.object({
      ID: z.string(),
      Status: z.string(),
      Title: z.string(),
      Resolution: z.string().default(""),
      CauseMetadata: Lines.extend({ Resource: z.string().optional() }),
    }),
  ),
  Secrets: listOf(
    Lines.extend({ RuleID: z.string(), Title: z.string(), Match: z.string(), Offset: z.int().default(0) }),
  ),
});
export type Result = z.infer<typeof Result>;
export const Report = z.object({ SchemaVersion: z.literal(2), Results: listOf(Result) });

export interface TrivyHit extends Hit {
  about?: "package" | "terraform" | "config";
}

export async function hitsOf(result: Result, copy: ScanCopy): Promise<TrivyHit[]> {
  const file = result.Target;
  const hits: TrivyHit[] = [];
  const lines = result.Vulnerabilities.length > 0 ? (await copy.text(file)).split("\n") : [];
  for (const { VulnerabilityID: rule, PkgName, InstalledVersion, FixedVersion, Title } of result.Vulnerabilities) {
    const message = upgrade(PkgName, InstalledVersion, rule, FixedVersion, Title);
    const line = lineOf(lines, PkgName, InstalledVersion);
    hits.push({ rule, file, line, subject: PkgName, message, about: "package", rewritable: true });
  }
  for (const { ID: rule, Status, Title, Resolution, CauseMetadata } of result.Misconfigurations) {
    if (Status !== "FAIL") continue;
    const { Resource: subject = "", StartLine: line, EndLine: endLine } = CauseMetadata;
    const message = `Fix ${rule}${subject && ` in ${subject}`}: ${Title.replace(/\.$/, "")}. ${Resolution}`;
    hits.push({
      rule,
      file,
      line,
      endLine,
      subject,
      message,
      about: result.Type === "terraform" ? "terraform" : "config",
    });
  }
  const bytes = result.Secrets.length > 0 ? await readFile(path.join(copy.dir, file)) : Buffer.alloc(0);
  for (const { RuleID: rule, Title, Match, Offset, StartLine: line, EndLine: endLine } of result.Secrets) {
    // Trivy masks each byte of a secret with a star. Its place is only of use where the line has one secret.
    const [stars, another] = Match.match(/\*{8,}/g) ?? [];
    const found = stars && !another ? bytes.toString("utf8", Offset, Offset + stars.length) : "";
    const secret = stars && found && bytes.includes(Match.replace(stars, () => found)) ? found : undefined;
    const message = `Remove this secret (${Title}), and read it from the environment or a secret store instead.`;
    hits.push({ rule, file, line, endLine, subject: digest(Match), secret, message });
  }
  return hits;
}

export async function lost({ about, file = "", subject }: TrivyHit, results: Result[], copy: ScanCopy) {
  if (!about) return undefined;
  // Clean Terraform is listed by its folder, and not by file or resource.
  const listed = results.filter((result) => result.Class !== "secret" && result.Target === file);
  if (about === "terraform") {
    const [, type, name] = subject.match(/^(?!module\.|data\.)(\w+)\.([\w-]+)/) ?? [];
    const declaration = new RegExp(`"?${type}"?[\\s:{]+"?${name}(?![\\w-])`);
    return !name || declaration.test(withoutComments(await copy.text(file))) ? undefined : resourceGone(subject);
  }
  if (listed.length === 0) return noLongerScanned("trivy");
  const stays = about === "config" || listed.some(({ Packages }) => Packages.some(({ Name }) => Name === subject));
  return stays ? undefined : stillNeeded(copy, file, subject);
}
