export const EXIT = { done: 0, failed: 1, refused: 2, paused: 3, error: 4 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];
