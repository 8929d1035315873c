-- MySQL cannot roll back DDL, so every statement must be safe to run again.

CREATE TABLE IF NOT EXISTS User (
  name VARCHAR(100) NOT NULL PRIMARY KEY,
  role VARCHAR(16) NOT NULL,
  passwordHash VARCHAR(255) NOT NULL,
  passwordIsGenerated BOOLEAN NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS Session (
  secretHash VARCHAR(64) NOT NULL PRIMARY KEY,
  userName VARCHAR(100) NOT NULL,
  expiresAt DOUBLE NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS ApiToken (
  secretHash VARCHAR(64) NOT NULL PRIMARY KEY,
  name TEXT NOT NULL,
  role VARCHAR(16) NOT NULL,
  createdAt DOUBLE NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS AuditEntry (
  id INT NOT NULL PRIMARY KEY AUTO_INCREMENT,
  time DOUBLE NOT NULL,
  actor TEXT,
  address VARCHAR(64) NOT NULL,
  action VARCHAR(64) NOT NULL,
  cluster TEXT,
  resource VARCHAR(32) NOT NULL,
  name TEXT,
  details MEDIUMTEXT NOT NULL,
  outcome VARCHAR(64)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS Connection (
  id VARCHAR(64) NOT NULL PRIMARY KEY,
  name TEXT NOT NULL,
  createdAt DOUBLE NOT NULL,
  openSettings TEXT NOT NULL,
  sealedSettings MEDIUMTEXT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS Lease (
  id VARCHAR(64) NOT NULL PRIMARY KEY,
  holder VARCHAR(64) NOT NULL,
  expiresAt DOUBLE NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS HistoryScope (
  id VARCHAR(64) NOT NULL PRIMARY KEY,
  owner VARCHAR(16) NOT NULL,
  startedAt DOUBLE NOT NULL,
  samplesUntil DOUBLE NOT NULL,
  minutesUntil DOUBLE NOT NULL,
  halfHoursUntil DOUBLE NOT NULL,
  monitorState LONGBLOB
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS HistoryJournal (
  scope VARCHAR(16) NOT NULL,
  time DOUBLE NOT NULL,
  names LONGBLOB,
  figures LONGBLOB NOT NULL,
  PRIMARY KEY (scope, time)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS HistoryBlock (
  scope VARCHAR(16) NOT NULL,
  tier INT NOT NULL,
  start DOUBLE NOT NULL,
  subject VARCHAR(16) NOT NULL,
  points LONGBLOB NOT NULL,
  PRIMARY KEY (scope, tier, start, subject)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS HistoryMark (
  id INT NOT NULL PRIMARY KEY AUTO_INCREMENT,
  scope VARCHAR(16) NOT NULL,
  subject VARCHAR(16) NOT NULL,
  time DOUBLE NOT NULL,
  content MEDIUMTEXT NOT NULL,
  INDEX HistoryMark_scope_time (scope, time),
  INDEX HistoryMark_scope_subject_time (scope, subject, time)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS AlertRule (
  id VARCHAR(64) NOT NULL PRIMARY KEY,
  createdAt DOUBLE NOT NULL,
  definition MEDIUMTEXT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS AlertChannel (
  id VARCHAR(64) NOT NULL PRIMARY KEY,
  createdAt DOUBLE NOT NULL,
  name TEXT NOT NULL,
  type VARCHAR(32) NOT NULL,
  destination TEXT NOT NULL,
  sealedSettings TEXT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS AlertSilence (
  id VARCHAR(64) NOT NULL PRIMARY KEY,
  endsAt DOUBLE NOT NULL,
  createdBy TEXT NOT NULL,
  definition MEDIUMTEXT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS Alert (
  id VARCHAR(64) NOT NULL PRIMARY KEY,
  owner VARCHAR(16) NOT NULL,
  ruleId VARCHAR(64) NOT NULL,
  firedAt DOUBLE NOT NULL,
  resolvedAt DOUBLE,
  notifiedAt DOUBLE,
  incident VARCHAR(64),
  closed BOOLEAN NOT NULL,
  content MEDIUMTEXT NOT NULL,
  INDEX Alert_owner_closed (owner, closed),
  INDEX Alert_firedAt (firedAt)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS AlertDelivery (
  id VARCHAR(64) NOT NULL PRIMARY KEY,
  owner VARCHAR(16) NOT NULL,
  channelId VARCHAR(64) NOT NULL,
  channelName TEXT NOT NULL,
  createdAt DOUBLE NOT NULL,
  notification MEDIUMTEXT NOT NULL,
  state VARCHAR(16) NOT NULL,
  attempts INT NOT NULL,
  nextAttemptAt DOUBLE NOT NULL,
  error TEXT,
  INDEX AlertDelivery_state (state),
  INDEX AlertDelivery_createdAt (createdAt)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS Milestone (
  id VARCHAR(64) NOT NULL PRIMARY KEY
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS Reassignment (
  id VARCHAR(64) NOT NULL PRIMARY KEY,
  revision INT NOT NULL,
  content LONGTEXT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
