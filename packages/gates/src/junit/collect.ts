import { mkdir, mkdtemp } from "node:fs/promises";
import path from "node:path";

// What a command writes in the tree may be gone when it ends, so the same shell copies the reports out. It takes only
// files whose change time, which no program can set, is later than the start: a report from the snapshot or from a
// lent build folder earns nothing. File times move in ticks, hence the wait for the next one.
const RUN_AND_COPY = `
work=$1 root=$2 name=$3; shift 3
touch "$work/start" || exit 126
until [ -n "$(touch "$work/now" && find "$work/now" -cnewer "$work/start")" ]; do [ -e "$work/now" ] || exit 126; done
(exec "$@"); code=$?
find "./$root" -name .git -prune -o -name node_modules -prune -o -type f -name "$name" -cnewer "$work/start" \\
  -exec sh -c 'for file; do mkdir -p "$0/\${file%/*}" && cp "$file" "$0/$file"; done' "$work/reports" {} + 2>/dev/null
exit $code`;

/** `wrap` goes before a command, and brings into `reports` the files that it wrote and that may match `glob`. */
export async function collector(glob: string, scratch: string) {
  const work = await mkdtemp(path.join(scratch, "junit-"));
  const reports = path.join(work, "reports");
  await mkdir(reports);
  const { default: picomatch } = await import("picomatch");
  const name = /(?:^|\/)([\w*-]+\.xml)$/.exec(glob)?.[1] ?? `*${/\.\w+$/.exec(glob)?.[0] ?? ""}`;
  return { wrap: ["sh", "-c", RUN_AND_COPY, "sh", work, picomatch.scan(glob).base, name], reports };
}
