export * from "./aborted";
export * from "./batch";
export * from "./build";
export * from "./compression";
export * from "./read";
