// Arithmetic that passes over what is unknown: NaN for a number, null for a bigint, -1 in a 64-bit column.

export const UNKNOWN = -1n;

export const known = (value: bigint | undefined) => (value === undefined || value < 0n ? null : value);

export const addRate = (sum: number, value: number) =>
  Number.isNaN(value) ? sum : Number.isNaN(sum) ? value : sum + value;

export const larger = (a: number, b: number) => (Number.isNaN(a) || b > a ? b : a);
export const smaller = (a: number, b: number) => (Number.isNaN(a) || b < a ? b : a);

export const addCount = (sum: bigint | null, value: bigint | null) =>
  value === null ? sum : (sum ?? 0n) + value;
