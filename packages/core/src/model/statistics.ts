// Student's t distribution, for whole degrees of freedom.

/** Identical samples give exactly their own value, which a plain sum would not. */
export function mean(values: readonly number[]): number {
  const [first = 0] = values;
  return first + values.reduce((sum, value) => sum + (value - first), 0) / values.length;
}

export function standardDeviation(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(values.reduce((sum, value) => sum + (value - centre) ** 2, 0) / Math.max(1, values.length - 1));
}

export const standardError = (values: readonly number[]): number =>
  standardDeviation(values) / Math.sqrt(values.length);

/** The chance of a value above `t`. It integrates cos^(freedom - 1) by parts, after putting t = sqrt(freedom) tan(angle). */
export function upperTail(t: number, freedom: number): number {
  const angle = Math.atan(t / Math.sqrt(freedom));
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const isOdd = freedom % 2 === 1;
  let [sum, term] = [0, isOdd ? cos : 1];
  for (let power = isOdd ? 1 : 0; power < freedom; power += 2) {
    sum += term;
    term *= (cos * cos * (power + 1)) / (power + 2);
  }
  return (1 - (isOdd ? ((angle + sin * sum) * 2) / Math.PI : sin * sum)) / 2;
}

/** How far above the mean of these samples their true mean lies with only this `chance`. */
export function margin(values: readonly number[], chance: number): number {
  let [low, high] = [0, 1e6];
  while (high - low > 1e-6) {
    const middle = (low + high) / 2;
    if (upperTail(middle, Math.max(1, values.length - 1)) > chance) low = middle;
    else high = middle;
  }
  return high * standardError(values);
}
