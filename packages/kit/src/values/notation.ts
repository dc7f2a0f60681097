import { type DateOrder, dateReadings } from "./date.ts";
import { type DecimalMark, decimalReadings } from "./decimal.ts";

/** How a column or a file writes numbers and dates, as far as the values that read only one way show it. */
export interface Notation {
  mark(): DecimalMark | undefined;
  order(): DateOrder | undefined;
  /** True where 1.234 is a decimal unless something shows otherwise. */
  pointByDefault: boolean;
}

/** Values that have no neighbours to learn from, and numbers whose format fixes their spelling. */
export const PLAIN: Notation = { mark: () => undefined, order: () => undefined, pointByDefault: true };

/** Learns from `texts` when first asked, and turns to the `wider` notation where they show nothing. */
export function notationOf(texts: () => string[], wider: Notation = PLAIN): Notation {
  function learn<Way extends string>(
    ways: Way[],
    read: (text: string) => Partial<Record<Way, unknown>>,
    otherwise: () => Way | undefined,
  ) {
    let shown: Set<Way> | undefined;
    const onlyWay = (text: string) => {
      const readings = read(text);
      const possible = ways.filter((way) => readings[way]);
      return possible.length === 1 ? possible : [];
    };
    return () => {
      shown ??= new Set([...new Set(texts())].flatMap(onlyWay));
      if (shown.size === 0) return otherwise();
      return shown.size === 1 ? [...shown][0] : undefined;
    };
  }
  return {
    mark: learn<DecimalMark>([".", ","], decimalReadings, wider.mark),
    order: learn<DateOrder>(["day", "month"], dateReadings, wider.order),
    pointByDefault: wider.pointByDefault,
  };
}

/** Every number, and every day as YYYY-MM-DD, that a text could stand for: `1.250` gives `1.25` and `1250`. */
export function readingsOf(text: string): string[] {
  const numbers = Object.values(decimalReadings(text)).map((number) => number?.toFixed());
  return [...new Set([...numbers, ...Object.values(dateReadings(text))])].filter((each) => each !== undefined);
}
