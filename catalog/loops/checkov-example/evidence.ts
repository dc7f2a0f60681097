// The changes to Terraform that need no person: a protection switched on, and access that the file's comments describe.
import { contradicted, type Evidence, supported, unverifiable } from "@bounded-loops/kit";

const SETTING = /^\s*(\w+)\s*=\s*(.*?)\s*$/;
const SAFE: [name: RegExp, value: string][] = [
  [
    /^(?:(?:storage_)?encrypted|\w+_encryption_enabled|enable_key_rotation|scan_on_push|drop_invalid_header_fields)$/,
    "true",
  ],
  [/^(?:(?:block|ignore|restrict)_public_\w+|(?:enable_)?deletion_protection|enable_log_file_validation)$/, "true"],
  [/^(?:publicly_accessible|associate_public_ip_address|map_public_ip_on_launch)$/, "false"],
  [/^http_tokens$/, '"required"'],
  [/^image_tag_mutability$/, '"IMMUTABLE"'],
  [/^acl$/, '"private"'],
];
const SERVICES: Record<string, string> = {
  22: "ssh",
  443: "https",
  3306: "mysql",
  3389: "rdp",
  5432: "postgres(?:ql)?",
  6379: "redis",
};
const RANGE = /\b\d+(?:\.\d+){3}\/(\d+)\b/g;
const DOUBT = /\b(?:not|no|never|don't|old|former|except|blocked|denied|used to)\b/i;

export function evidenceFor(base: string, edited: string): Evidence {
  const comments = base.split("\n").map((line) => /(?:^|\s)(?:#|\/\/)(.*)/.exec(line)?.[1] ?? ". ");
  const clauses = comments
    .join(" ")
    .split(/[.;](?:\s|$)|,? and\s/)
    .filter((clause) => !DOUBT.test(clause));
  const lines = edited.split("\n");

  /** Whether one clause of the comments names both the port and each range of the rule around a line. */
  function isDescribed(line: number): boolean {
    const start = lines.findLastIndex((each, at) => at < line && each.trimEnd().endsWith("{"));
    const end = lines.findIndex((each, at) => at >= line && each.trim() === "}");
    const rule = new Map(
      lines.slice(start, end).map((each) => [SETTING.exec(each)?.[1], SETTING.exec(each)?.[2] ?? ""]),
    );
    const [port = "", list = ""] = [rule.get("from_port"), rule.get("cidr_blocks")];
    const isEgress = /egress/.test(`${lines[start]} ${rule.get("type")}`);
    if (isEgress || !/^\d+$/.test(port) || port !== rule.get("to_port") || !/^\[(?:\s*"[\d./]+",?)+\s*\]$/.test(list))
      return false;
    const service = new RegExp(`\\b(?:port ${port}|${SERVICES[port] ?? `${port}/tcp`})\\b`, "i");
    const ranges = list.match(RANGE) ?? [];
    return (
      ranges.length > 0 &&
      ranges.every((range) => clauses.some((clause) => service.test(clause) && clause.match(RANGE)?.includes(range)))
    );
  }

  return ({ before, after = "", now, reordered }) => {
    const [, name = "", value = ""] = SETTING.exec(after) ?? [];
    const [, oldName = name, oldValue] = SETTING.exec(before ?? "") ?? [];
    if (reordered || !name || name !== oldName || (before !== undefined && oldValue === undefined)) return undefined;
    // `terraform fmt` moves the signs of a block's other lines.
    if (value === oldValue || SAFE.some(([names, safe]) => names.test(name) && value === safe)) return supported;
    if (
      /cidr/.test(name) &&
      [...value.matchAll(RANGE)].some(([range, bits]) => Number(bits) < 8 && !base.includes(range))
    )
      return contradicted("That range is still a large part of the internet. Use one that the file gives.");
    if (!/^(?:from_port|to_port|cidr_blocks)$/.test(name)) return undefined;
    return isDescribed(now?.line ?? 0) ? supported : unverifiable("See that these addresses need this port");
  };
}
