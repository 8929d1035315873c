// The snapshot's figures as the contract carries them.

export const exact = (value: bigint | null) => (value === null ? null : String(value));

/** Rates and seconds are kept as float32, whose further digits are noise. */
export const measured = (value: number) => (Number.isFinite(value) ? Math.round(value * 1000) / 1000 : null);
