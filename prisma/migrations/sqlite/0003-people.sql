-- A role becomes a grant on everything. Users may read message content; tokens, made before there was any, may not.

ALTER TABLE User RENAME COLUMN role TO grants;
ALTER TABLE User ADD COLUMN disabled BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE User ADD COLUMN source TEXT NOT NULL DEFAULT 'local';
ALTER TABLE User ADD COLUMN identity TEXT;
ALTER TABLE User ADD COLUMN directoryName TEXT;
ALTER TABLE User ADD COLUMN memberships TEXT;
ALTER TABLE User ADD COLUMN signedInAt REAL;
CREATE INDEX User_identity ON User (identity);
UPDATE User SET grants = '[{"role":"' || grants || '","content":true,"clusters":"*","topics":"*","groups":"*"}]';

ALTER TABLE ApiToken RENAME COLUMN role TO grants;
ALTER TABLE ApiToken ADD COLUMN owner TEXT;
ALTER TABLE ApiToken ADD COLUMN expiresAt REAL;
ALTER TABLE ApiToken ADD COLUMN usedAt REAL;
UPDATE ApiToken SET grants = '[{"role":"' || grants || '","content":false,"clusters":"*","topics":"*","groups":"*"}]';

CREATE TABLE GroupMapping (
  id TEXT NOT NULL PRIMARY KEY,
  source TEXT NOT NULL,
  name TEXT NOT NULL,
  grants TEXT NOT NULL
);

INSERT INTO Milestone (id) VALUES ('people');
