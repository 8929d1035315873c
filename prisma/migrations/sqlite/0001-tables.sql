CREATE TABLE User (
  name TEXT NOT NULL PRIMARY KEY,
  role TEXT NOT NULL,
  passwordHash TEXT NOT NULL,
  passwordIsGenerated BOOLEAN NOT NULL
);

CREATE TABLE Session (
  secretHash TEXT NOT NULL PRIMARY KEY,
  userName TEXT NOT NULL,
  expiresAt REAL NOT NULL
);

CREATE TABLE ApiToken (
  secretHash TEXT NOT NULL PRIMARY KEY,
  name TEXT NOT NULL,
  role TEXT NOT NULL,
  createdAt REAL NOT NULL
);

CREATE TABLE AuditEntry (
  id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  time REAL NOT NULL,
  actor TEXT,
  address TEXT NOT NULL,
  action TEXT NOT NULL,
  cluster TEXT,
  resource TEXT NOT NULL,
  name TEXT,
  details TEXT NOT NULL,
  outcome TEXT
);

CREATE TABLE Connection (
  id TEXT NOT NULL PRIMARY KEY,
  name TEXT NOT NULL,
  createdAt REAL NOT NULL,
  openSettings TEXT NOT NULL,
  sealedSettings TEXT NOT NULL
);

CREATE TABLE Lease (
  id TEXT NOT NULL PRIMARY KEY,
  holder TEXT NOT NULL,
  expiresAt REAL NOT NULL
);

CREATE TABLE HistoryScope (
  id TEXT NOT NULL PRIMARY KEY,
  owner TEXT NOT NULL,
  startedAt REAL NOT NULL,
  samplesUntil REAL NOT NULL,
  minutesUntil REAL NOT NULL,
  halfHoursUntil REAL NOT NULL,
  monitorState BLOB
);

CREATE TABLE HistoryJournal (
  scope TEXT NOT NULL,
  time REAL NOT NULL,
  names BLOB,
  figures BLOB NOT NULL,
  PRIMARY KEY (scope, time)
);

CREATE TABLE HistoryBlock (
  scope TEXT NOT NULL,
  tier INTEGER NOT NULL,
  start REAL NOT NULL,
  subject TEXT NOT NULL,
  points BLOB NOT NULL,
  PRIMARY KEY (scope, tier, start, subject)
);

CREATE TABLE HistoryMark (
  id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  scope TEXT NOT NULL,
  subject TEXT NOT NULL,
  time REAL NOT NULL,
  content TEXT NOT NULL
);
CREATE INDEX HistoryMark_scope_time ON HistoryMark (scope, time);
CREATE INDEX HistoryMark_scope_subject_time ON HistoryMark (scope, subject, time);

CREATE TABLE AlertRule (
  id TEXT NOT NULL PRIMARY KEY,
  createdAt REAL NOT NULL,
  definition TEXT NOT NULL
);

CREATE TABLE AlertChannel (
  id TEXT NOT NULL PRIMARY KEY,
  createdAt REAL NOT NULL,
  name TEXT NOT NULL,
  type TEXT NOT NULL,
  destination TEXT NOT NULL,
  sealedSettings TEXT NOT NULL
);

CREATE TABLE AlertSilence (
  id TEXT NOT NULL PRIMARY KEY,
  endsAt REAL NOT NULL,
  createdBy TEXT NOT NULL,
  definition TEXT NOT NULL
);

CREATE TABLE Alert (
  id TEXT NOT NULL PRIMARY KEY,
  owner TEXT NOT NULL,
  ruleId TEXT NOT NULL,
  firedAt REAL NOT NULL,
  resolvedAt REAL,
  notifiedAt REAL,
  incident TEXT,
  closed BOOLEAN NOT NULL,
  content TEXT NOT NULL
);
CREATE INDEX Alert_owner_closed ON Alert (owner, closed);
CREATE INDEX Alert_firedAt ON Alert (firedAt);

CREATE TABLE AlertDelivery (
  id TEXT NOT NULL PRIMARY KEY,
  owner TEXT NOT NULL,
  channelId TEXT NOT NULL,
  channelName TEXT NOT NULL,
  createdAt REAL NOT NULL,
  notification TEXT NOT NULL,
  state TEXT NOT NULL,
  attempts INTEGER NOT NULL,
  nextAttemptAt REAL NOT NULL,
  error TEXT
);
CREATE INDEX AlertDelivery_state ON AlertDelivery (state);
CREATE INDEX AlertDelivery_createdAt ON AlertDelivery (createdAt);

CREATE TABLE Milestone (
  id TEXT NOT NULL PRIMARY KEY
);

CREATE TABLE Reassignment (
  id TEXT NOT NULL PRIMARY KEY,
  revision INTEGER NOT NULL,
  content TEXT NOT NULL
);
