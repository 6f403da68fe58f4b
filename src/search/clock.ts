/** Milliseconds from any fixed moment. Node loads a dozen modules on the first use of `performance`. */
export const now: () => number =
  typeof globalThis.process?.uptime === "function" ? () => process.uptime() * 1000 : () => performance.now();
