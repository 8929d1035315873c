export * from "./definition";
export * from "./topic";
