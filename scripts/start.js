// Runs the command for `npm start`. npm moves to the package's folder, but paths are meant from where they were typed.
process.chdir(process.env.INIT_CWD ?? ".");
await import("../dist/cli/main.cjs");
