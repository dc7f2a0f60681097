// The English words that tell a task from a label, where the layout alone cannot.
import type { Line } from "./lines.ts";

const VERBS = `add allow avoid build bump cache change check clean convert create delete deprecate disable document drop
  enable ensure export expose extract fix handle hide implement improve introduce let log make merge migrate move
  optimi[sz]e port prevent refactor reject remove rename replace return rewrite set show simplify sort speed split stop
  support switch test update upgrade use validate write`;
const IMPERATIVE = new RegExp(`^((task|step|item) \\d+\\W+)?(${VERBS.replace(/\s+/g, "|")}) \\S`, "i");

const wordsOf = ({ text }: Line) =>
  text
    .slice(0, 200)
    .replace(/[^\p{L}\p{N} '-]+/gu, " ")
    .trim();

const saying =
  (pattern: RegExp) =>
  (line: Line): boolean =>
    pattern.test(wordsOf(line));

export const readsAsTask = saying(IMPERATIVE);

/** A heading that only says that this is a list. */
export const isListName = saying(
  /^((my|our|the|open|project) )?(to[ -]?dos?|tasks?|backlog|plan|roadmap|checklist|things to do|next( up| steps)?|open|pending)( list| md)?$/i,
);

export const isDoneName = saying(/^((already|recently) )?(done|completed?|finished|shipped|archived?|cancell?ed)$/i);

/** A heading over text that explains the tasks, or the one that it stands in. */
export const isNotesName = saying(
  /^(notes?|context|background|overview|about|intro(duction)?|references?|links|legend|conventions|constraints|details|why|examples?|acceptance( criteria)?|done when|out of scope|non-goals|won't (do|fix))$/i,
);
