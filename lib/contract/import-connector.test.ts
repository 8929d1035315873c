import { expect, test } from "vitest";
import { importConnector } from "./import-connector";

const CONFIG = { name: "n", "connector.class": "C", "tasks.max": "2", since: "9007199254740993", q: 'a "1"' };
const BODY = '"connector.class": "C", "tasks.max": 2, "since": 9007199254740993, "q": "a \\"1\\""';

test.each([
  `{"name": "n", "config": {${BODY}}, "tasks": [], "type": "sink"}`,
  `\uFEFF\r\n{"name": "n", ${BODY}, "unset": null}\r\n`,
  '\uFEFF# A comment\r\nname = n\r\n\r\nconnector.class: C\r\ntasks.max=2\r\nsince=9007199254740993\r\nq=a "1"',
])("a connector's file gives the same settings however it is kept (%#)", (text) => {
  expect(importConnector(text)).toEqual(CONFIG);
});

test.each([
  ['{"connector.class": "C",}', "starts like JSON"],
  ['{"connector.class": "C", "topics": ["a"]}', "topics must be a string"],
  ["name=n", "no connector.class"],
])("%s is refused", (text, problem) => {
  expect(() => importConnector(text)).toThrow(problem);
});
