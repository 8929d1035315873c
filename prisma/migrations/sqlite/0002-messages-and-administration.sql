CREATE TABLE MaskingRule (
  id TEXT NOT NULL PRIMARY KEY,
  createdAt REAL NOT NULL,
  definition TEXT NOT NULL
);

CREATE TABLE TopicFormat (
  id TEXT NOT NULL PRIMARY KEY,
  content TEXT NOT NULL
);

CREATE TABLE OffsetReset (
  id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  subject TEXT NOT NULL,
  time REAL NOT NULL,
  content TEXT NOT NULL
);
CREATE INDEX OffsetReset_subject_time ON OffsetReset (subject, time);

CREATE TABLE ConfigRevision (
  id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  subject TEXT NOT NULL,
  time REAL NOT NULL,
  content TEXT NOT NULL
);
CREATE INDEX ConfigRevision_subject_time ON ConfigRevision (subject, time);
