import { userInfo } from "node:os";

/** The name recorded on a decision or a label. It is not verified. */
export const identity = (): string => process.env.BOUNDED_LOOPS_IDENTITY || process.env.USER || userInfo().username;
