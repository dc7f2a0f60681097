export { type AuditOptions, audit, DEFAULT_MUTANTS } from "./audit.ts";
export { readCases } from "./calibrate/cases.ts";
export { withoutCases } from "./calibrate/jobs.ts";
export { answerTo, judgeCases } from "./calibrate/judge.ts";
export { type PlaceOptions, placeCases } from "./calibrate/place.ts";
export { type Bar, type JudgedCase, labelOf, mistakeIn, NO_MISTAKE, type Score, score } from "./calibrate/score.ts";
export { review } from "./contrib/contrib.ts";
export { rateOf, showRate } from "./interval.ts";
export { type Audit, falseAcceptRate, falseAccepts, falseRejects, problemsOf, type State } from "./report.ts";
