-- Rows of a campaign are keyed (campaign, id), so a campaign can be copied whole under a new number.

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    name TEXT NOT NULL,
    ruleset TEXT NOT NULL,
    gm_role INTEGER,
    gm_channel INTEGER,
    typed_dice INTEGER NOT NULL CHECK (typed_dice IN (0, 1)),
    approval TEXT NOT NULL CHECK (approval IN ('none', 'sheets', 'all')),
    purse INTEGER NOT NULL CHECK (purse IN (0, 1)),
    sell_percent INTEGER NOT NULL CHECK (sell_percent BETWEEN 0 AND 1000),
    craft_profit INTEGER NOT NULL CHECK (craft_profit IN (0, 1)),
    cap_days INTEGER NOT NULL CHECK (cap_days BETWEEN 1 AND 36500),
    characters_each INTEGER NOT NULL CHECK (characters_each BETWEEN 1 AND 2000),
    house TEXT NOT NULL,
    surroundings TEXT NOT NULL,
    clock TEXT NOT NULL CHECK (clock IN ('realtime', 'manual', 'free')),
    pace INTEGER NOT NULL CHECK (pace BETWEEN 1 AND 3650000),
    flowed INTEGER NOT NULL CHECK (flowed BETWEEN 0 AND 1e14),
    anchor INTEGER NOT NULL CHECK (anchor BETWEEN 0 AND 1e11),
    skipped INTEGER NOT NULL CHECK (skipped BETWEEN 0 AND 1e14)
) STRICT;
CREATE INDEX campaigns_by_guild ON campaigns (guild);

CREATE TABLE removed_guilds (
    guild INTEGER PRIMARY KEY,
    since INTEGER NOT NULL
) STRICT;

CREATE TABLE bindings (
    place INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE
) STRICT;
CREATE INDEX bindings_by_campaign ON bindings (campaign);

CREATE TABLE members (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL,
    playing INTEGER,
    allowance INTEGER CHECK (allowance >= 0),
    had_coins INTEGER NOT NULL CHECK (had_coins IN (0, 1)),
    reminders INTEGER,
    PRIMARY KEY (campaign, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE catalogue (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('material', 'recipe', 'enchantment')),
    name TEXT NOT NULL,
    key TEXT NOT NULL,
    public INTEGER NOT NULL CHECK (public IN (0, 1)),
    removed INTEGER NOT NULL CHECK (removed IN (0, 1)),
    fields TEXT NOT NULL,
    PRIMARY KEY (campaign, id)
) STRICT;
CREATE UNIQUE INDEX catalogue_names ON catalogue (campaign, kind, key) WHERE NOT removed;
-- Covers autocomplete, which then never reads the table.
CREATE INDEX catalogue_search ON catalogue (campaign, kind, key, removed, public, id, name);

CREATE TABLE characters (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL,
    member INTEGER,
    name TEXT NOT NULL,
    standing TEXT NOT NULL CHECK (standing IN ('pending', 'active', 'paused', 'retired', 'dead', 'struck')),
    stats TEXT NOT NULL,
    earned INTEGER NOT NULL CHECK (earned >= 0),
    PRIMARY KEY (campaign, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX characters_by_member ON characters (campaign, member);

CREATE TABLE holdings (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    character INTEGER NOT NULL,
    asset TEXT NOT NULL,
    amount INTEGER NOT NULL CHECK (amount BETWEEN 0 AND 1e15),
    PRIMARY KEY (campaign, character, asset),
    FOREIGN KEY (campaign, character) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

CREATE TABLE items (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL,
    owner INTEGER,
    maker INTEGER,
    project INTEGER,
    face TEXT NOT NULL,
    truth TEXT,
    materials TEXT NOT NULL,
    enchantments TEXT NOT NULL,
    damage INTEGER NOT NULL CHECK (damage BETWEEN 0 AND 1000),
    ruined INTEGER NOT NULL CHECK (ruined IN (0, 1)),
    curse TEXT,
    PRIMARY KEY (campaign, id),
    FOREIGN KEY (campaign, owner) REFERENCES characters DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (campaign, maker) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE INDEX items_by_owner ON items (campaign, owner, id);

CREATE TABLE projects (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL,
    character INTEGER NOT NULL,
    name TEXT NOT NULL,
    stage TEXT NOT NULL CHECK (stage IN ('requested', 'active', 'ended')),
    private INTEGER NOT NULL CHECK (private IN (0, 1)),
    channel INTEGER,
    item INTEGER,
    invented INTEGER,
    terms TEXT NOT NULL,
    state TEXT NOT NULL,
    rolled INTEGER NOT NULL CHECK (rolled IN (0, 1)),
    paid INTEGER NOT NULL CHECK (paid BETWEEN 0 AND 1e15),
    waiting TEXT,
    assistants TEXT NOT NULL,
    ending TEXT,
    step INTEGER NOT NULL,
    touched INTEGER NOT NULL,
    PRIMARY KEY (campaign, id),
    FOREIGN KEY (campaign, character) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE INDEX projects_by_character ON projects (campaign, character, stage, id);

CREATE TABLE knowledge (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL,
    -- NULL is everyone.
    character INTEGER,
    topic TEXT NOT NULL CHECK (topic IN ('lore', 'material', 'curse', 'truth')),
    subject INTEGER NOT NULL,
    -- For a material, the kind of item; NULL is every kind.
    category TEXT,
    -- For a material, which wording of its secret.
    edition INTEGER,
    -- It was taken away, or the curse has changed since.
    lapsed INTEGER NOT NULL CHECK (lapsed IN (0, 1)),
    PRIMARY KEY (campaign, id),
    FOREIGN KEY (campaign, character) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
-- Both cover every column. Otherwise SQLite would rather scan the campaign's whole knowledge.
CREATE INDEX knowledge_by_character ON knowledge (campaign, character, id, topic, subject, category, edition, lapsed);
CREATE INDEX knowledge_by_subject ON knowledge (campaign, subject, id, character, topic, category, edition, lapsed);

-- The GM's inbox.
CREATE TABLE matters (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL,
    opened INTEGER NOT NULL,
    character INTEGER NOT NULL,
    project INTEGER,
    business TEXT NOT NULL,
    turn TEXT NOT NULL CHECK (turn IN ('gm', 'crafter', 'settled')),
    step INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    PRIMARY KEY (campaign, id),
    FOREIGN KEY (campaign, character) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE INDEX matters_by_turn ON matters (campaign, turn, id);

CREATE TABLE ledger (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL CHECK (id BETWEEN 1 AND 1e12),
    at INTEGER NOT NULL,
    member INTEGER,
    capacity TEXT NOT NULL CHECK (capacity IN ('player', 'gm', 'gm_on_own')),
    character INTEGER,
    project INTEGER,
    gm_only INTEGER NOT NULL CHECK (gm_only IN (0, 1)),
    secret_roll INTEGER NOT NULL CHECK (secret_roll IN (0, 1)),
    story TEXT NOT NULL,
    changes TEXT NOT NULL,
    reversible INTEGER NOT NULL CHECK (reversible IN (0, 1)),
    undone_by INTEGER,
    PRIMARY KEY (campaign, id)
) STRICT;
CREATE INDEX ledger_secret_rolls ON ledger (campaign, id) WHERE secret_roll;

-- Every holding is the sum of its moves.
CREATE TABLE moves (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    entry INTEGER NOT NULL,
    position INTEGER NOT NULL,
    character INTEGER NOT NULL,
    asset TEXT NOT NULL,
    amount INTEGER NOT NULL CHECK (amount BETWEEN -1e15 AND 1e15),
    after INTEGER NOT NULL CHECK (after BETWEEN 0 AND 1e15),
    -- Downtime that came with the passing of time, which an undo leaves alone.
    earned INTEGER NOT NULL CHECK (earned IN (0, 1)),
    PRIMARY KEY (campaign, entry, position),
    FOREIGN KEY (campaign, entry) REFERENCES ledger DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

-- Which rows an entry concerns: the index behind history and undo.
CREATE TABLE mentions (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    subject INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    PRIMARY KEY (campaign, subject, entry)
) STRICT, WITHOUT ROWID;

-- The controls of one posted message, under a random id.
CREATE TABLE cards (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    campaign INTEGER,
    -- Whose private message it is; NULL if it is public.
    owner INTEGER,
    gm_only INTEGER NOT NULL CHECK (gm_only IN (0, 1)),
    drawn INTEGER NOT NULL,
    controls TEXT NOT NULL,
    spent_by INTEGER,
    spent_at INTEGER
) STRICT;
CREATE INDEX cards_by_guild ON cards (guild);
CREATE INDEX private_cards_by_age ON cards (drawn) WHERE owner NOT NULL;

-- Spreadsheets that wait for Confirm, under the id of the interaction that brought each.
CREATE TABLE uploads (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    sheet TEXT NOT NULL,
    PRIMARY KEY (campaign, id)
) STRICT;

-- Interactions that changed something, with the answer to give if one is delivered again.
CREATE TABLE interactions (
    id INTEGER PRIMARY KEY,
    member INTEGER NOT NULL,
    at INTEGER NOT NULL,
    reply TEXT NOT NULL
) STRICT;

CREATE TABLE outbox (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL UNIQUE,
    -- NULL for a notice to the GMs.
    member INTEGER,
    channel INTEGER,
    -- A channel that it must stay out of: that of a private project.
    avoid INTEGER,
    -- The project or character whose reminder this is.
    reminder INTEGER,
    text TEXT NOT NULL,
    label TEXT NOT NULL,
    card INTEGER NOT NULL,
    due INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    PRIMARY KEY (campaign, id)
) STRICT;
CREATE INDEX outbox_by_due ON outbox (due);
