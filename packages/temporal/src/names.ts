// The names under which Temporal knows our parts. They are in stored histories, so they never change.
export const RUN = "boundedLoopsRun";
export const FLEET = "boundedLoopsFleet";
export const MESSAGE = "letter";
export const UNSETTLED = "unsettled";
