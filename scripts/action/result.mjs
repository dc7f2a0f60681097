// What bl's answer means for the step.

/** @typedef {{ node_id: string, kind: string, state: string, reason: string | null }} NodeResult */
/**
 * @typedef {object} Result
 * @property {string} status
 * @property {string} reason
 * @property {string} [cause]
 * @property {number} [laps]
 * @property {string} [run_id]
 * @property {string} [ledger_path]
 * @property {string} [ledger_head]
 * @property {NodeResult[]} [nodes]
 */

export const UNREVIEWED =
  "No person has reviewed this work, so it is not done. The agent wrote the tests that back it. Review it as a pull request before you merge it.";

/**
 * Whether a run of `bl do` lacks only a person's approval. A review has a reason if its tasks fail together.
 * @param {Result} result
 */
export const isReadyForReview = ({ cause, nodes = [] }) =>
  cause === "approval" && nodes.every(({ kind, reason }) => kind !== "review" || reason === null);

/** @param {Result} result */
export const setAsideIn = ({ nodes = [] }) => nodes.filter(({ state }) => state === "FAILED");
