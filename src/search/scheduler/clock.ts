/** Milliseconds from any fixed moment. */
export const now = (): number => performance.now();
