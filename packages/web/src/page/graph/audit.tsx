// What a graph's reviewers have said, taken together.
import { type AuditReport, isBlocking, showCount } from "@bounded-loops/core/internal/model";
import { type FactRows, Facts, Tag } from "../parts/blocks.tsx";

type Reviews = AuditReport["dissent"][number]["reviews"];

const described = (reviews: Reviews) =>
  reviews.map(({ node, worst }) => `${node}: ${worst ?? "nothing found"}`).join(", ");

export function Audit({ audit: { cells, findings, dissent, blocked } }: { audit: AuditReport }) {
  const rows: FactRows = [
    ["Blocks", blocked && <span class="bad">effects and DONE, since {blocked}</span>],
    ...cells.map(({ name, mandatory, reviews }): FactRows[number] => [
      `Cell ${name}${mandatory ? "" : " (optional)"}`,
      described(reviews) || "not reviewed",
    ]),
    ["Reviewers differ", dissent.map(({ cell, reviews }) => cell ?? described(reviews)).join(", ")],
    ["Findings", findings.length === 0 ? "none so far" : showCount(findings.length)],
  ];
  return (
    <section class="card rows" aria-label="The audit">
      <div class="card-head">
        <h2>Audit</h2>
        <Tag>models' opinions, not verdicts</Tag>
      </div>
      <div class="padded">
        <Facts rows={rows} />
      </div>
      {findings.map((finding, index) => (
        <p key={index} class="padded prose">
          <Tag tone={isBlocking(finding) ? "bad" : "warn"}>{finding.severity}</Tag> {finding.summary}{" "}
          <span class="muted">{[finding.cell, finding.node, finding.reviewer].filter(Boolean).join(" · ")}</span>
        </p>
      ))}
    </section>
  );
}
