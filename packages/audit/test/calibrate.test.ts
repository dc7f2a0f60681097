import { symlinkSync } from "node:fs";
import path from "node:path";
import { temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";
import { readCases } from "../src/calibrate/cases.ts";
import { NO_MISTAKE, score } from "../src/calibrate/score.ts";

/** Counts by `label answer`. */
const samples = (counts: Record<string, number>) =>
  Object.entries(counts).flatMap(([kind, count]) => {
    const [label, answer] = kind.split(" ");
    return Array(count).fill({ name: kind, label, answer, summary: "" });
  });
const barResults = (counts, bar) => score(samples(counts), bar).bar.map(({ status }) => status);

describe("a score", () => {
  test("takes each rate over its own label, and keeps what was not judged out of all of them", () => {
    const counts = { "good pass": 8, "good fail": 2, "bad fail": 4, "bad pass": 1, "bad error": 3, "good referred": 2 };
    expect(score(samples(counts), {})).toMatchObject({
      agreement: { count: 12, of: 15 },
      false_accepts: { count: 1, of: 5 },
      false_rejects: { count: 2, of: 10, interval: [expect.closeTo(0.0567, 4), expect.closeTo(0.5098, 4)] },
      errors: 3,
      referred: 2,
    });
  });

  test("clears a bar only with its whole interval, and says how many cases that takes", () => {
    const bar = { maxFalseAccepts: 0.1 };
    expect(score(samples({ "bad fail": 34 }), bar)).toMatchObject({
      cleared: false,
      bar: [{ status: "unproven", summary: expect.stringContaining("35 bad cases") }],
    });
    expect(score(samples({ "bad fail": 35 }), bar).cleared).toBe(true);
    expect(barResults({ "bad fail": 8, "bad pass": 1 }, bar)).toEqual(["missed"]);
    expect(barResults({ "good pass": 9, "good fail": 1 }, { minAgreement: 0.9 })).toEqual(["unproven"]);
    expect(barResults({ "good pass": 97, "good fail": 3 }, { minAgreement: 0.9 })).toEqual(["cleared"]);
  });

  test("is not cleared by a gate that met no bad case, or that broke on one", () => {
    expect(barResults({ "good pass": 50 }, NO_MISTAKE)).toEqual(["unproven", "cleared"]);
    const right = { "good pass": 1, "bad fail": 1 };
    expect(score(samples(right), NO_MISTAKE).cleared).toBe(true);
    expect(score(samples({ ...right, "bad error": 1 }), NO_MISTAKE).cleared).toBe(false);
    expect(score(samples({ ...right, "bad unjudged": 1 }), NO_MISTAKE).cleared).toBe(false);
  });
});

describe("cases", () => {
  function folder(files) {
    const dir = temporaryFolder();
    writeFiles(dir, files);
    return dir;
  }
  const labels = (given) => readCases(given).cases.map(({ name, label }) => `${name} ${label}`);
  const withSheet = (sheet) => folder({ "a.md": "a", "more/b é.md": "b", "labels.csv": sheet });

  test("are files or folders in good/ and bad/, less litter and copies", () => {
    const litter = { "Good/.DS_Store": "x", "Good/Thumbs.db": "y", "README.md": "z" };
    const dir = folder({ ...litter, "Good/a.md": "a", "Good/a2.md": "a", "bad/b/x/y.md": "b", "bad/b/.env": "c" });
    expect(labels(dir)).toEqual(["bad/b bad", "Good/a.md good"]);
    const { cases, notes } = readCases(dir);
    expect([...cases[0].files.keys()]).toEqual(["x/y.md"]);
    expect(notes).toEqual([expect.stringContaining("copy of another case: Good/a2.md")]);
  });

  test.each([
    "case,label\na.md,good\nmore/b é.md,bad\n",
    '\ufeffMy cases;;\r\n;;\r\nFile;Expected;Why\r\n./a.md;PASS;\r\n;;\r\nmore\\b é.md; Reject ;"a; b"\r\n',
    "label\tpath\rTRUE\ta.md\rFALSE\tmore/b é.md",
  ])("are read alike from the sheet %j", (sheet) => {
    const dir = withSheet(sheet);
    for (const given of [dir, path.join(dir, "labels.csv")]) {
      expect(labels(given)).toEqual(["a.md good", "more/b é.md bad"]);
    }
  });

  test("take their notes from a sheet, and are left out while they have no label", () => {
    const sheet = "case,label,note,labelled by\ngood/a.md,good,Fine,a model\nb.md,,,\n";
    expect(readCases(folder({ "good/a.md": "a", "b.md": "b", "labels.csv": sheet }))).toMatchObject({
      cases: [{ note: "Fine", labelled_by: "a model" }],
      notes: ["left out, having no label: b.md"],
    });
  });

  test.each([
    ["case,label\na.md,maybe\n", 'labels.csv:2 has the label "maybe"'],
    ["case,label\n\na.mb,good\n", /labels.csv:3 names a.mb.*Did you mean a.md/],
    ["case,label\n,good\n", "names no case"],
    ["case,score\na.md,4\n", "no column for label"],
    ["case,label\na.md,good\na.md,bad\n", "a.md is labelled both good and bad"],
    ["case,label\na.md,\n", "has no labelled case"],
    ["case,label\n..,good\n", "not inside the sheet's folder"],
  ])("are refused in the sheet %j", (sheet, words) => {
    expect(() => readCases(withSheet(sheet))).toThrow(words);
  });

  test("are refused when the same content has both labels, or a link leads elsewhere", () => {
    expect(() => readCases(folder({ "good/a.md": "a", "bad/b.md": "a" }))).toThrow("labelled both");
    const dir = folder({ "private.md": "p", "one/good/a.md": "a", "two/labels.csv": "case,label\nb.md,bad\n" });
    for (const link of ["one/good/b.md", "two/b.md"]) symlinkSync(path.join(dir, "private.md"), path.join(dir, link));
    expect(() => readCases(path.join(dir, "one"))).toThrow("is a link");
    expect(() => readCases(path.join(dir, "two"))).toThrow("not inside");
  });
});
