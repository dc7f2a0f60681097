import {
  plural,
  type RecordedJudgement,
  showCount,
  showDuration,
  type Verdict,
} from "@bounded-loops/core/internal/model";
import { Disclosure, Tag } from "../parts/blocks.tsx";
import { Icon, type IconName } from "../parts/icon.tsx";

const FINDINGS_SHOWN = 5;

export const GateResult = ({ judgement }: { judgement: RecordedJudgement | undefined }) => (
  <div class="card padded stack close">
    <p class="eyebrow">{judgement?.review ? "The gate's reviewers said" : "The gate said"}</p>
    <VerdictView verdict={judgement?.verdict} isOpinion={judgement?.review !== undefined} />
    {judgement?.review?.doubt && <p class="prose">In doubt: {judgement.review.doubt}</p>}
    {judgement?.review && <p class="muted">The exact checks passed: {judgement.review.exact}</p>}
    {judgement?.held_out && (
      <Disclosure title={`Held-out checks: ${judgement.held_out.status}`}>
        <VerdictView verdict={judgement.held_out} isOpinion={false} />
      </Disclosure>
    )}
    {judgement && (
      <p class="muted small">
        Snapshot <code>{judgement.tree.slice(0, 12)}</code> · checked in {showDuration(judgement.duration_ms)}
        {judgement.verdict.counts?.map(({ total, skipped }) => ` · ${plural(total, "test")}, ${skipped} skipped`)}
      </p>
    )}
  </div>
);

/** `isOpinion` is for a verdict that a model gave. */
export const markOfVerdict = (verdict: Verdict | undefined, isOpinion: boolean): IconName =>
  isOpinion && verdict?.status === "pass" ? "unjudged" : (verdict?.status ?? "pending");

export function VerdictView({ verdict, isOpinion }: { verdict: Verdict | undefined; isOpinion: boolean }) {
  const findings = verdict?.status === "fail" ? verdict.findings : [];
  const list = (some: typeof findings) => (
    <ul class="findings">
      {some.map(({ file, line, message }, index) => (
        <li key={index}>
          {file && <code class="muted">{[file, line].filter(Boolean).join(":")}</code>}
          <p class="prose">{message}</p>
        </li>
      ))}
    </ul>
  );
  return (
    <div class="stack close">
      <p class="marked">
        <Icon mark={markOfVerdict(verdict, isOpinion)} />
        <span>
          <strong>{verdict?.status ?? "no verdict"}</strong> {verdict?.summary}{" "}
          {isOpinion && <Tag>a model's opinion</Tag>}
        </span>
      </p>
      {findings.length > 0 && list(findings.slice(0, FINDINGS_SHOWN))}
      {findings.length > FINDINGS_SHOWN && (
        <Disclosure title={`${showCount(findings.length - FINDINGS_SHOWN)} more`}>
          {list(findings.slice(FINDINGS_SHOWN))}
        </Disclosure>
      )}
    </div>
  );
}
