// The turns of a race that this process has under way. They end, and record that, while the driver does other steps.

export class RunningTurns {
  readonly #turns = new Map<number, { cancel: AbortController; ended: Promise<void> }>();
  #fault: { error: unknown } | undefined;

  get isEmpty(): boolean {
    return this.#turns.size === 0;
  }

  has(candidate: number | undefined): boolean {
    return candidate !== undefined && this.#turns.has(candidate);
  }

  start(candidate: number, turn: (cancelled: AbortSignal) => Promise<void>): void {
    const cancel = new AbortController();
    const ended = turn(cancel.signal)
      .catch((error) => {
        this.#fault ??= { error };
      })
      .finally(() => this.#turns.delete(candidate));
    this.#turns.set(candidate, { cancel, ended });
  }

  /** Throws, once, what a turn has thrown. */
  check(): void {
    const fault = this.#fault;
    this.#fault = undefined;
    if (fault) throw fault.error;
  }

  /** Resolves when any turn has ended, or after `ms`. */
  async waitForOne(ms: number): Promise<void> {
    if (this.isEmpty) return;
    let timer: NodeJS.Timeout | undefined;
    const timeout = new Promise((resolve) => (timer = setTimeout(resolve, ms)));
    await Promise.race([timeout, ...Array.from(this.#turns.values(), ({ ended }) => ended)]);
    clearTimeout(timer);
  }

  /** Cuts every turn short, and resolves once their edits and spend are recorded. */
  async cancel(reason: string): Promise<void> {
    const turns = [...this.#turns.values()];
    for (const { cancel } of turns) cancel.abort(reason);
    await Promise.all(turns.map(({ ended }) => ended));
  }
}
