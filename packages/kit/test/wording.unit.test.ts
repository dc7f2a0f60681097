import { expect, test } from "vitest";
import { datesIn, hollowness, undenied } from "../src/index.ts";

test.each([
  "It is governed by the laws of the State of __________.",
  "It lasts for [●] years.",
  "It lasts for [X] years.",
  "The laws of [State] apply.",
  "Write to [Company Name].",
  "Kept for [specify how long].",
  "Retention: ____ days",
  "The fee is $_____.",
  "It is governed by the laws of ______ Signed: ______",
])("%j has a gap", (text) => expect(hollowness(text)).toMatch("placeholder"));

test.each([
  "English law applies. By: ________ Name: ________ Job title: ______ Date: ______",
  "English law applies. Signed this ___ day of ______, 2026.",
  "English law applies. __________ for Example Ltd",
  "English law applies. Example Ltd: __________ Authorised signatory ______",
  "English law applies\n\n___\n\nSchedule",
  "While a part of the page is loading, the server sends a placeholder value for it.",
  "Rename a___b, items[_] and pages/[Name]",
  "[x] See [Name](a.md) and [1]",
])("%j has none", (text) => expect(hollowness(text)).toBeUndefined());

const KEEP = new RegExp(undenied("keep"), "i");

test.each([
  "It shall not keep it.",
  "It shall not be required to hold and keep it.",
  "It won't, at any time, keep it.",
  "It has no duty to keep it.",
  "Nothing here shall oblige it to keep it.",
  "Neither party must keep it.",
])("%j is a denial", (text) => expect(text).not.toMatch(KEEP));

test.each([
  "It shall not copy it, and shall keep it.",
  "It shall, where not forbidden by law, keep it.",
  "It shall, not later than May and at no cost, keep it.",
  "If no deal is made, it shall keep it.",
  "It is not sold. We keep it.",
])("%j is no denial", (text) => expect(text).toMatch(KEEP));

test.each([
  ["by Friday 13 March", "13 March"],
  ["by Fri 13th March", "13th March"],
  ["on 13 March 14:00", "13 March"],
  ["Sprint 12 2026-03-09", "2026-03-09"],
])("the word before a date does not hide it in %j", (text, date) =>
  expect(datesIn(text, { yearless: true })).toEqual([date]),
);
