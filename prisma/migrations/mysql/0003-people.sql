-- A role becomes a grant on everything. Users may read message content; tokens, made before there was any, may not.
-- MySQL 8 has no ADD COLUMN IF NOT EXISTS, so a table is altered only while it still has its role.

SET @change = IF(
  EXISTS (SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'User' AND column_name = 'role'),
  'ALTER TABLE User
    CHANGE role grants MEDIUMTEXT NOT NULL,
    ADD disabled BOOLEAN NOT NULL DEFAULT FALSE,
    ADD source VARCHAR(16) NOT NULL DEFAULT ''local'',
    ADD identity VARCHAR(64),
    ADD directoryName TEXT,
    ADD memberships MEDIUMTEXT,
    ADD signedInAt DOUBLE,
    ADD INDEX User_identity (identity)',
  'DO 0');
PREPARE change_table FROM @change;
EXECUTE change_table;
UPDATE User SET grants = CONCAT('[{"role":"', grants, '","content":true,"clusters":"*","topics":"*","groups":"*"}]')
  WHERE grants NOT LIKE '[%';

SET @change = IF(
  EXISTS (SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'ApiToken' AND column_name = 'role'),
  'ALTER TABLE ApiToken
    CHANGE role grants MEDIUMTEXT NOT NULL,
    ADD owner VARCHAR(100),
    ADD expiresAt DOUBLE,
    ADD usedAt DOUBLE',
  'DO 0');
PREPARE change_table FROM @change;
EXECUTE change_table;
UPDATE ApiToken SET grants = CONCAT('[{"role":"', grants, '","content":false,"clusters":"*","topics":"*","groups":"*"}]')
  WHERE grants NOT LIKE '[%';

CREATE TABLE IF NOT EXISTS GroupMapping (
  id VARCHAR(64) NOT NULL PRIMARY KEY,
  source VARCHAR(16) NOT NULL,
  name TEXT NOT NULL,
  grants MEDIUMTEXT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

INSERT IGNORE INTO Milestone (id) VALUES ('people');
