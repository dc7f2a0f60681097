import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { parseJson, withLapFile } from "./lap-file.ts";
import { Fields, type Grant, isRefresh, type Login, sameGrant, secretsIn } from "./login.ts";

const MAX_FILE_BYTES = 64 * 1024;
const MAX_SECRETS = 1000;

/**
 * A copy of the user's login for one lap. A refresh invalidates the old token, so the copy and the original are
 * synced while the lap runs, whichever of them is refreshed.
 */
export class LoginCopy {
  /** Set while the lap's copy holds tokens that the user's file does not. */
  warning: string | undefined;
  readonly #login: Login;
  readonly #copy: string;
  readonly #secrets = new Set<string>();
  #synced: Grant | undefined;

  constructor(login: Login, state: string) {
    this.#login = login;
    this.#copy = path.join(state, login.copyPath);
    const original = this.#readOriginal();
    this.#synced = original?.grant;
    if (!original) return;
    fs.mkdirSync(path.dirname(this.#copy), { recursive: true });
    fs.writeFileSync(this.#copy, this.#serialize(original.saved), { mode: 0o600 });
  }

  /** Every token seen in either file so far. */
  secrets(): string[] {
    this.#readCopy();
    return [...this.#secrets];
  }

  /** `replied` says whether the model has answered yet. */
  async sync(replied: () => boolean): Promise<void> {
    const copied = this.#readCopy()?.grant;
    // A command's reply is printed before the command runs. Read what is waiting, then ask whether there was one.
    await setImmediate();
    await setImmediate();
    const [synced, original] = [this.#synced, this.#readOriginal()];
    if (!synced || !original?.grant) return;

    this.warning = undefined;
    if (!sameGrant(original.grant, synced)) return this.#updateCopy(original.saved, original.grant);
    if (!copied || sameGrant(copied, synced)) return;
    const unchanged = `${this.#login.file} is as it was; log in again if the agent asks you to`;
    if (!isRefresh(synced, copied, { now: Date.now(), replied: replied() })) {
      this.warning = `the lap's copy of your login changed, and not by a refresh that was due. ${unchanged}`;
      return;
    }
    try {
      this.#replaceOriginal(this.#serialize({ ...original.saved, ...copied.fields }, original.whole));
      this.#synced = copied;
    } catch (error) {
      this.warning = `your refreshed login could not be saved (${(error as NodeJS.ErrnoException).code}). ${unchanged}`;
    }
  }

  /** The user's own agent, or another run, refreshed first. */
  #updateCopy(saved: Fields, grant: Grant) {
    withLapFile(this.#copy, (descriptor, size) => {
      if (!sameGrant(this.#readOpen(descriptor, size)?.grant, this.#synced)) return;
      fs.ftruncateSync(descriptor, fs.writeSync(descriptor, this.#serialize(saved), 0));
      this.#synced = grant;
    });
  }

  #replaceOriginal(text: string) {
    const file = fs.realpathSync(this.#login.file);
    const draft = `${file}.${randomUUID()}`;
    try {
      fs.writeFileSync(draft, text, { mode: 0o600, flush: true });
      fs.renameSync(draft, file);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  }

  #readOriginal() {
    try {
      return this.#parse(fs.readFileSync(this.#login.file, "utf8"));
    } catch {
      return undefined;
    }
  }

  #readCopy() {
    return withLapFile(this.#copy, (descriptor, size) => this.#readOpen(descriptor, size));
  }

  #readOpen(descriptor: number, size: number) {
    const bytes = Buffer.alloc(Math.min(size, MAX_FILE_BYTES));
    return this.#parse(bytes.toString("utf8", 0, fs.readSync(descriptor, bytes, { position: 0 })));
  }

  #parse(text: string) {
    const { section, layout, Grant } = this.#login;
    const whole = Fields.safeParse(parseJson(text)).data;
    const saved = whole && Fields.safeParse(layout ? layout.take(whole) : section ? whole[section] : whole).data;
    if (!saved) return undefined;
    for (const secret of secretsIn(saved)) if (this.#secrets.size < MAX_SECRETS) this.#secrets.add(secret);
    return { whole, saved, grant: Grant?.safeParse(saved).data };
  }

  #serialize(saved: Fields, rest?: Fields) {
    const { section, layout } = this.#login;
    if (layout) return JSON.stringify(layout.put(saved, rest), null, 2);
    return JSON.stringify(section ? { ...rest, [section]: saved } : saved, null, 2);
  }
}
