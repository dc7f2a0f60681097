// What a judgement says of single tests, of changes to old ones, and of the pass itself.
import {
  type Examination,
  type RunState,
  showCount,
  TEST_GROUPS,
  type TestSummary,
} from "@bounded-loops/core/internal/model";
import type { ComponentChildren } from "preact";
import { Disclosure, type FactRows, Notice } from "../parts/blocks.tsx";
import { Icon, type IconName } from "../parts/icon.tsx";

const NAMES_SHOWN = 5;

const MARK_OF_GROUP: Record<keyof TestSummary, IconName> = {
  fixed: "unjudged",
  old: "fail",
  new: "fail",
  known: "skipped",
  flaky: "warning",
};

const MARK_OF_OUTCOME: Record<Examination["outcome"], IconName> = {
  passed: "unjudged",
  failed: "fail",
  doubt: "warning",
  "not run": "skipped",
};

/** A row for each group of tests that has any. */
export const testRows = (tests: TestSummary | undefined): FactRows =>
  (Object.keys(TEST_GROUPS) as (keyof TestSummary)[]).flatMap(
    (key): FactRows =>
      tests?.[key].count ? [[TEST_GROUPS[key], <TestNames {...tests[key]} mark={MARK_OF_GROUP[key]} />]] : [],
  );

export function TestNames({ count, names, mark }: TestSummary["old"] & { mark: IconName }) {
  const list = (some: string[]) =>
    some.map((name, index) => (
      <p key={index} class="marked">
        <Icon mark={mark} />
        <span>{name}</span>
      </p>
    ));
  return (
    <div class="stack close">
      {list(names.slice(0, NAMES_SHOWN))}
      {count > NAMES_SHOWN && (
        <Disclosure title={`${showCount(count - NAMES_SHOWN)} more`}>
          {list(names.slice(NAMES_SHOWN))}
          {count > names.length && <p class="muted">The record names only the first {names.length}.</p>}
        </Disclosure>
      )}
    </div>
  );
}

const Located = ({ file, line, reason, code }: Partial<Examination>) => (
  <div class="located stack close">
    <p class="prose">
      {file && <code class="muted">{[file, line].filter(Boolean).join(":")}:</code>} {reason}
    </p>
    {code && <pre>{code}</pre>}
  </div>
);

/** Proposals or doubts, each with its place, reason and lines. Nothing if there are none. */
export const listOf = (items: readonly Partial<Examination>[] | undefined): ComponentChildren =>
  items?.length ? (
    <div class="stack close">
      {items.map((item, index) => (
        <Located key={index} {...item} />
      ))}
    </div>
  ) : null;

export const Examinations = ({ examinations }: { examinations: Examination[] }) => (
  <div class="stack close">
    {examinations.map(({ name, outcome, ...found }, index) => (
      <div key={index} class="marked">
        <Icon mark={MARK_OF_OUTCOME[outcome]} />
        <div class="stack close">
          <p>
            <strong>{outcome === "doubt" ? (found.unverified ? "unverified" : "in doubt") : outcome}:</strong> {name}
          </p>
          {(found.reason ?? found.code) && <Located {...found} />}
        </div>
      </div>
    ))}
  </div>
);

export const LeftOut = ({ state, node }: { state: RunState; node?: string }) =>
  state.leftOut.size > 0 ? (
    <Notice mark="warning" title={`Left out of the result${node ? ` of ${node}` : ""}`}>
      {listOf(Array.from(state.leftOut, ([file, reason]) => ({ file, reason })))}
    </Notice>
  ) : null;
