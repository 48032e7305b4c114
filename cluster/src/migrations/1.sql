CREATE SCHEMA IF NOT EXISTS liegeward;

-- One row. Its versions and `upgraded_by` keep their names in every later schema.
CREATE TABLE liegeward.cluster (
    id text NOT NULL DEFAULT gen_random_uuid()::text,
    schema_version integer NOT NULL DEFAULT 0,
    message_version integer NOT NULL DEFAULT 0,
    upgraded_by text NOT NULL DEFAULT '',
    revision bigint NOT NULL DEFAULT 0,
    pruned_revision bigint NOT NULL DEFAULT 0
);
INSERT INTO liegeward.cluster DEFAULT VALUES;

CREATE TABLE liegeward.realms (
    name text COLLATE "C" PRIMARY KEY,
    world text NOT NULL,
    -- Its journal holds the entries after `pruned`, up to `head`.
    head bigint NOT NULL DEFAULT 0,
    pruned bigint NOT NULL DEFAULT 0,
    -- JSON: its addresses, its players, and how far it has read.
    heartbeat text NOT NULL DEFAULT '{}',
    heard_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE liegeward.journal (
    realm text COLLATE "C" NOT NULL,
    number bigint NOT NULL,
    -- NULL for a message from elsewhere.
    request_id text COLLATE "C",
    entry text NOT NULL,
    written_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (realm, number),
    UNIQUE (realm, request_id)
);

CREATE TABLE liegeward.records (
    book text COLLATE "C" NOT NULL,
    key text COLLATE "C" NOT NULL,
    -- NULL once it is removed, until every realm knows that.
    value text,
    -- NULL unless the realms keep copies.
    revision bigint UNIQUE,
    written_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (book, key)
);
CREATE INDEX ON liegeward.records (written_at) WHERE value IS NULL;
