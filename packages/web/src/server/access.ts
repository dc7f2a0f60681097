// Who may look, and who may act. A worker with an open network reaches this server as easily as the browser does.
//
// Acting needs the token, which the person copies from the terminal to the page. A link passes through
// command lines and the browser's history, so it holds only a ticket: good once, and only for looking.
import { createHash, randomBytes, randomInt, timingSafeEqual } from "node:crypto";
import { proofText, TOKEN_LENGTH, TOKEN_LETTERS } from "../token.ts";

export type Right = "none" | "look" | "act";

const MAX_TICKETS = 256;

const digest = (text: string) => createHash("sha256").update(text).digest();
const isSame = (a: string, b: string) => timingSafeEqual(digest(a), digest(b));
const secret = () => randomBytes(18).toString("base64url");

export class MonitorAccess {
  readonly token: string;
  readonly #proof: string;
  readonly #lookingKey = secret();
  #tickets: { ticket: string; untilMs: number }[] = [];

  constructor(host: string) {
    const letters = Array.from({ length: TOKEN_LENGTH }, () => TOKEN_LETTERS[randomInt(TOKEN_LETTERS.length)]);
    this.token = letters.join("").replace(/.{4}\B/g, "$&-");
    this.#proof = digest(proofText(host, this.token)).toString("hex");
  }

  rightOf(bearer: string): Right {
    if (isSame(bearer, this.#proof)) return "act";
    return isSame(bearer, this.#lookingKey) ? "look" : "none";
  }

  issue(forMs: number, nowMs = Date.now()): string {
    const ticket = secret();
    const valid = this.#tickets.filter(({ untilMs }) => untilMs > nowMs);
    this.#tickets = [...valid.slice(1 - MAX_TICKETS), { ticket, untilMs: nowMs + forMs }];
    return ticket;
  }

  /** Spends a ticket, for the key that lets a page look. */
  redeem(given: string, nowMs = Date.now()): string | undefined {
    const found = this.#tickets.find(({ ticket }) => isSame(ticket, given));
    this.#tickets = this.#tickets.filter((each) => each !== found);
    return found && found.untilMs > nowMs ? this.#lookingKey : undefined;
  }
}
