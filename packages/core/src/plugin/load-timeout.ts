/** Loading a plugin and making a gate or a runner come before a run's own bounds, so they have this timeout. */
const LIMIT_S = 60;

/** Rejects if `pending` takes too long to settle. */
export async function withLoadTimeout<Result>(pending: Result | Promise<Result>): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`it was not ready after ${LIMIT_S} seconds`)), LIMIT_S * 1000);
  });
  try {
    return await Promise.race([pending, late]);
  } finally {
    clearTimeout(timer);
  }
}
