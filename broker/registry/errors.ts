/** Confluent's `error_code`s, which clients act on. The first three digits are the HTTP status. */
const CODES = {
  badRequest: 400,
  unauthorized: 401,
  forbidden: 403,
  noRoute: 404,
  incompatible: 409,
  tooLarge: 413,
  noSubject: 40401,
  noVersion: 40402,
  noSchema: 40403,
  subjectDeleted: 40404,
  subjectNotDeleted: 40405,
  versionDeleted: 40406,
  versionNotDeleted: 40407,
  noLevel: 40408,
  invalidSchema: 42201,
  invalidVersion: 42202,
  invalidLevel: 42203,
  notPermitted: 42205,
  referenced: 42206,
  invalidSubject: 42208,
  store: 50001,
} as const;

export class RegistryError extends Error {
  readonly code: number;
  readonly status: number;

  constructor(kind: keyof typeof CODES, message: string) {
    super(message);
    this.code = CODES[kind];
    this.status = Number(`${this.code}`.slice(0, 3));
  }
}
