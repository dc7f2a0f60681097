import { expect, test } from "vitest";
import { decodeText, encodeLike } from "../../src/formats/text.ts";

const TEXT = "Café – 5 €\r\n";
const utf16 = () => Buffer.from(`\ufeff${TEXT}`, "utf16le");

test.each([
  ["Windows-1252", Buffer.from("Caf\xe9 \x96 5 \x80\r\n", "latin1")],
  ["UTF-16LE", utf16()],
  ["UTF-16BE", utf16().swap16()],
])("%s is read as UTF-8 is, and written back byte for byte", (_, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
  expect(encodeLike(bytes, TEXT)).toEqual(bytes);
});

test("UTF-8 with one accent is not taken for Windows-1252", () => {
  expect(decodeText(Buffer.from("\ufeffthe café"))).toBe("the café");
  expect(decodeText(Buffer.from("the café"))).toBe("the café");
});

test("a character that Windows-1252 lacks is not replaced", () => {
  expect(() => encodeLike(Buffer.from([0xe9]), "Łódź")).toThrow();
});
