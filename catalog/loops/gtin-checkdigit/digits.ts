export const SCIENTIFIC = /^(\d)(?:[.,](\d+))?e\+?(\d+)$/i;

/** Leaves out the spaces of the printed form, and the marks that make a spreadsheet keep a number as text. */
export const digitsOf = (text: string) => text.replace(/^'|^="|"$|\s|(?<=\d ?)-/g, "");

/** From the right, the digits before it count three times and once in turn. */
export function checkDigit(body: string): number {
  const total = [...body].reverse().reduce((sum, digit, at) => sum + Number(digit) * (at % 2 ? 1 : 3), 0);
  return (10 - (total % 10)) % 10;
}

export const addsUp = (digits: string) => digits.endsWith(String(checkDigit(digits.slice(0, -1))));

/** A UPC-E is a GTIN-12 with a run of zeros left out, and its seventh digit says where. */
export function isUpcE(digits: string): boolean {
  if (!/^0\d{7}$/.test(digits)) return false;
  const place = Number(digits[6]);
  const kept = place < 3 ? 3 : Math.min(place + 1, 6);
  const zeros = place < 3 ? `${place}0000` : place < 5 ? "00000" : `0000${place}`;
  return addsUp(digits.slice(0, kept) + zeros + digits.slice(kept, 6) + digits[7]);
}

export const lostZeros = (digits: string) => /^\d{9,11}$/.test(digits) && addsUp(digits);

/** The same for a number with any count of leading zeros. */
export const numberOf = (text: string) => digitsOf(text).padStart(14, "0");

/** Whether `now` is the number that a spreadsheet or one slip of the hand turned into `written`. */
export function couldBe(written: string, now: string): boolean {
  const [, whole, fraction = "", exponent] = SCIENTIFIC.exec(digitsOf(written)) ?? [];
  if (whole) {
    const lost = Number(exponent) - fraction.length;
    const padded = lost > 2 && now.slice(-lost, -1) === "0".repeat(lost - 1);
    return (
      !padded &&
      Number(now).toExponential(fraction.length) ===
        Number(`${whole}.${fraction}e${exponent}`).toExponential(fraction.length)
    );
  }
  const old = written.replace(/[.,]0{1,2}$/, "").replace(/\D/g, "");
  if (/^0*$/.test(old)) return false;
  if (lostZeros(old)) return Number(old) === Number(now);
  return Number(old) === Number(now) || oneSlipApart(old, now);
}

function oneSlipApart(a: string, b: string): boolean {
  const at = [...a, " "].findIndex((digit, index) => digit !== b[index]);
  const rest = (skipA: number, skipB: number) => a.slice(at + skipA) === b.slice(at + skipB);
  return rest(1, 1) || rest(1, 0) || rest(0, 1) || (a[at] === b[at + 1] && a[at + 1] === b[at] && rest(2, 2));
}
