import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { Failure } from "./failure.ts";

export const TOKEN_LIFE_S = 15 * 60;
const AGAIN = "Call again without confirm, and show the person the new preview.";

/** Proof that this process showed a preview. A token is `UNIXTIME.MAC`, where the MAC starts with its nonce. */
export class ConfirmTokens {
  readonly #secret = randomBytes(32);
  /** Tokens that have been used, with the time of their issue. */
  readonly #spent = new Map<string, number>();

  issue(subject: string, nowMs = Date.now()): string {
    return this.#sign(subject, Math.floor(nowMs / 1000), randomBytes(8).toString("hex"));
  }

  /** Uses a token up. It throws unless the token is fresh and was issued for this exact subject. */
  redeem(token: string | undefined, subject: string, nowMs = Date.now()): void {
    const invalid = (why: string) => new Failure("InvalidToken", `${why}. ${AGAIN}`);
    const isStale = (issuedS: number) => nowMs / 1000 - issuedS > TOKEN_LIFE_S || issuedS > nowMs / 1000;
    const [, time, nonce] = /^([1-9]\d{0,11})\.([0-9a-f]{16})[0-9a-f]{64}$/.exec(token ?? "") ?? [];
    if (!token || !time || !nonce) throw invalid("confirm needs the confirm_token of a preview");
    if (!timingSafeEqual(Buffer.from(token), Buffer.from(this.#sign(subject, Number(time), nonce))))
      throw invalid("the arguments or the files have changed since that preview, or the server has been restarted");
    if (isStale(Number(time))) throw invalid(`that preview is over ${TOKEN_LIFE_S / 60} minutes old`);
    if (this.#spent.has(token)) throw invalid("that token has been used");
    for (const [each, issuedS] of this.#spent) if (nowMs / 1000 - issuedS > TOKEN_LIFE_S) this.#spent.delete(each);
    this.#spent.set(token, Number(time));
  }

  #sign(subject: string, issuedS: number, nonce: string): string {
    const head = `${issuedS}.${nonce}`;
    return head + createHmac("sha256", this.#secret).update(`${head}\n${subject}`).digest("hex");
  }
}
