-- Format 2.

-- These columns now take packed JSON, a blob, as well as the plain text that they hold. No row
-- changes, so the declarations are edited in place: https://sqlite.org/lang_altertable.html#otheralter
PRAGMA writable_schema = ON;
UPDATE sqlite_schema SET sql = replace(sql, 'story TEXT', 'story ANY') WHERE name = 'ledger';
UPDATE sqlite_schema SET sql = replace(sql, 'changes TEXT', 'changes ANY') WHERE name = 'ledger';
UPDATE sqlite_schema SET sql = replace(sql, 'terms TEXT', 'terms ANY') WHERE name = 'projects';
UPDATE sqlite_schema SET sql = replace(sql, 'materials TEXT', 'materials ANY') WHERE name = 'items';
UPDATE sqlite_schema SET sql = replace(sql, 'controls TEXT', 'controls ANY') WHERE name = 'cards';
UPDATE sqlite_schema SET sql = replace(sql, 'reply TEXT', 'reply ANY') WHERE name = 'interactions';
-- The stash holds goods as a character does, so it is a row of the same table.
UPDATE sqlite_schema SET sql = replace(sql, '''struck''', '''struck'', ''stash''') WHERE name = 'characters';
PRAGMA writable_schema = RESET;

-- Campaigns that no guild sees any more, and whose rows are still being removed.
CREATE TABLE deletions (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    -- The one that it had.
    guild INTEGER NOT NULL
) STRICT;

-- Deletions after which the pages' unused space has yet to be cleared.
CREATE TABLE wipes (id INTEGER PRIMARY KEY) STRICT;

-- A deletion has to find its campaign's stored replies and cards. The old replies go, since some are
-- of deleted campaigns, and a new gateway session repeats nothing.
DELETE FROM interactions;
ALTER TABLE interactions ADD COLUMN campaign INTEGER;
CREATE INDEX interactions_by_campaign ON interactions (campaign);
DROP INDEX cards_by_guild;
CREATE INDEX cards_by_campaign ON cards (campaign);
DELETE FROM cards WHERE campaign NOT NULL AND campaign NOT IN (SELECT id FROM campaigns);

-- Notices that are not waiting for a date of their own.
CREATE INDEX outbox_undated ON outbox (due) WHERE reminder IS NULL OR failures > 0;

-- Format 1 also marked guilds that were in use. Those that did remove the bot are marked again.
DELETE FROM removed_guilds;

-- The budget for new gateway sessions, as it stood when the last one began.
CREATE TABLE identifies (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    credit INTEGER NOT NULL,
    at INTEGER NOT NULL
) STRICT;

-- Where a member can be told things.
ALTER TABLE members ADD COLUMN channel INTEGER;

-- Finds the project that a command names without reading the others.
CREATE INDEX open_projects ON projects (campaign, character, id, name) WHERE stage != 'ended';

-- Whatever moves an item first asks whether a project is using it.
CREATE INDEX projects_on_items ON projects (campaign, character, id) WHERE item NOT NULL AND stage != 'ended';

-- An undo passes over later entries that were undone, and over their undoings.
CREATE INDEX ledger_undone ON ledger (campaign, id, undone_by) WHERE undone_by NOT NULL;

-- A step looks for a crafter's tools without reading all that they hold.
CREATE INDEX items_by_recipe ON items (campaign, owner, json_extract(face, '$.recipe.name', '$.recipe.fields.category'))
    WHERE owner NOT NULL;

-- What the clock has to do, and when. Each can be worked out again from the rest, so none is exported.
CREATE TABLE jobs (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind TEXT NOT NULL,
    -- The row that it is about.
    subject INTEGER NOT NULL,
    due INTEGER NOT NULL,
    PRIMARY KEY (campaign, kind, subject)
) STRICT, WITHOUT ROWID;
CREATE INDEX jobs_by_time ON jobs (due);
ALTER TABLE ledger ADD COLUMN by_clock INTEGER NOT NULL DEFAULT 0 CHECK (by_clock IN (0, 1));

ALTER TABLE projects ADD COLUMN by_itself INTEGER NOT NULL DEFAULT 0 CHECK (by_itself IN (0, 1));
CREATE INDEX projects_by_themselves ON projects (campaign, id) WHERE by_itself AND stage = 'active';

ALTER TABLE items ADD COLUMN inscription TEXT;

-- The screens that led to a private card, for its Back button.
ALTER TABLE cards ADD COLUMN trail TEXT;
CREATE INDEX private_cards_by_owner ON cards (guild, owner, drawn) WHERE owner NOT NULL;

-- The one public message of each project. It belongs to its guild, so none is exported.
CREATE TABLE project_cards (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER,
    -- The ledger entry that it has yet to show; NULL while it is up to date.
    behind INTEGER,
    -- The project ended with nobody there, so its item's card is still to be posted.
    announces INTEGER NOT NULL CHECK (announces IN (0, 1)),
    PRIMARY KEY (campaign, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX project_cards_behind ON project_cards (behind) WHERE behind NOT NULL;

ALTER TABLE campaigns ADD COLUMN schedule TEXT;
ALTER TABLE campaigns ADD COLUMN scheduled INTEGER NOT NULL DEFAULT 0 CHECK (scheduled BETWEEN 0 AND 1e11);
ALTER TABLE campaigns ADD COLUMN resets_downtime INTEGER NOT NULL DEFAULT 0 CHECK (resets_downtime IN (0, 1));
ALTER TABLE campaigns ADD COLUMN log_channel INTEGER;
ALTER TABLE campaigns ADD COLUMN approve_over TEXT;
ALTER TABLE campaigns ADD COLUMN ping_gms INTEGER NOT NULL DEFAULT 0 CHECK (ping_gms IN (0, 1));
ALTER TABLE campaigns ADD COLUMN gms_pinged INTEGER NOT NULL DEFAULT 0 CHECK (gms_pinged BETWEEN 0 AND 1e11);
ALTER TABLE campaigns ADD COLUMN second_gm INTEGER NOT NULL DEFAULT 0 CHECK (second_gm IN (0, 1));
ALTER TABLE campaigns ADD COLUMN stash_approval INTEGER NOT NULL DEFAULT 0 CHECK (stash_approval IN (0, 1));

-- The role that a notice to the GMs pings.
ALTER TABLE outbox ADD COLUMN role INTEGER;

-- The shop's own stock and prices, which outrank the catalogue's.
CREATE TABLE wares (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    price INTEGER CHECK (price BETWEEN 0 AND 1e12),
    pays INTEGER CHECK (pays BETWEEN 0 AND 1e12),
    stock INTEGER CHECK (stock BETWEEN 0 AND 1e6),
    sold INTEGER NOT NULL CHECK (sold BETWEEN 0 AND 1e6),
    restock INTEGER CHECK (restock BETWEEN 1 AND 36500),
    stocked INTEGER NOT NULL CHECK (stocked BETWEEN 0 AND 1e15),
    removed INTEGER NOT NULL CHECK (removed IN (0, 1)),
    PRIMARY KEY (campaign, id),
    UNIQUE (campaign, entry)
) STRICT;

-- Places to gather at, and slain creatures.
CREATE TABLE sites (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    fields TEXT NOT NULL,
    finds TEXT NOT NULL,
    channel INTEGER,
    creature INTEGER NOT NULL CHECK (creature IN (0, 1)),
    hunters TEXT NOT NULL,
    tries INTEGER NOT NULL CHECK (tries BETWEEN 0 AND 1e6),
    removed INTEGER NOT NULL CHECK (removed IN (0, 1)),
    PRIMARY KEY (campaign, id)
) STRICT;

-- Trades and commissions that have been posted.
CREATE TABLE offers (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL,
    sender INTEGER NOT NULL,
    receiver INTEGER,
    deal TEXT NOT NULL,
    stage TEXT NOT NULL CHECK (stage IN ('open', 'accepted', 'closed')),
    wants_out INTEGER,
    PRIMARY KEY (campaign, id)
) STRICT;
CREATE INDEX open_offers ON offers (campaign, id) WHERE stage != 'closed';

-- A character's notes from a spreadsheet, and the member for whom it reserved them.
ALTER TABLE characters ADD COLUMN notes TEXT NOT NULL DEFAULT '{}';

-- How a GM has corrected the reading of a spreadsheet's header.
CREATE TABLE corrections (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    -- The header's checksum.
    id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    correction TEXT NOT NULL,
    PRIMARY KEY (campaign, id)
) STRICT;
