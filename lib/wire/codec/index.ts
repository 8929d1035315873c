export * from "./message";
export * from "./primitives";
export * from "./reader";
export * from "./struct";
export * from "./type";
export * from "./writer";
