import { plural } from "@bounded-loops/core/internal/model";
import { useMemo } from "preact/hooks";
import type { FileChange } from "../../protocol.ts";
import { type Pair, pairKey } from "../../view-model/pairs.ts";
import { Disclosure, Tag } from "../parts/blocks.tsx";
import { Sourced } from "../run/source.tsx";
import { type DiffRow, rowsOf } from "./diff-rows.ts";

/** Only the first few files, and only short ones, are open to begin with. */
const [OPEN_FILES, OPEN_LINES] = [10, 400];
const SIGNS = { same: " ", added: "+", removed: "-", remark: " " };

/** The files in `first` lead. */
export const Diff = ({ pair, first = [] }: { pair: Pair; first?: string[] }) => (
  <Sourced id={pairKey(pair)} find={(source) => source.diff(pair)}>
    {({ files, more }) => (
      <div class="stack close">
        {files
          .toSorted((a, b) => Number(first.includes(b.path)) - Number(first.includes(a.path)))
          .map((file, index) => (
            <File key={`${index} ${file.path}`} file={file} isEarly={index < OPEN_FILES} />
          ))}
        {more > 0 && <p class="muted">And {plural(more, "more file")}.</p>}
      </div>
    )}
  </Sourced>
);

const File = ({ file, isEarly }: { file: FileChange; isEarly: boolean }) => (
  <Disclosure
    class="card file"
    open={isEarly && file.added + file.removed <= OPEN_LINES}
    title={
      <>
        <code class="path">{file.path}</code>
        {file.change !== "edited" && <Tag>{file.change}</Tag>}
        <span class="end counts">
          <span class="good">+{file.added}</span> <span class="bad">−{file.removed}</span>
        </span>
      </>
    }
  >
    {file.note && <p class="muted aside">{file.note}</p>}
    <Hunks file={file} />
  </Disclosure>
);

function Hunks({ file }: { file: FileChange }) {
  return useMemo(() => {
    const gap: DiffRow = { kind: "remark", pieces: [{ text: "⋯" }] };
    const rows = file.hunks.flatMap((hunk, index) => [...(index > 0 ? [gap] : []), ...rowsOf(hunk)]);
    return (
      <div class="diff">
        {rows.map(({ kind, before, after, pieces }, index) => (
          <div key={index} class={kind}>
            <i>{before}</i>
            <i>{after}</i>
            <b>{SIGNS[kind]}</b>
            <span>{pieces.map(({ text, differs }) => (differs ? <mark>{text}</mark> : text))}</span>
          </div>
        ))}
      </div>
    );
  }, [file]);
}
