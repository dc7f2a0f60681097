import { expect, test } from "vitest";
import { MAX_TEXT_MB } from "../../core/src/formats/text.ts";
import { MAX_FILE_MB } from "../src/limits.ts";

test("a checker reads as large a file as core converts", () => expect(MAX_FILE_MB).toBe(MAX_TEXT_MB));
