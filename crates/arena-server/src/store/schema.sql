-- One row. The roster is JSON, and holds the tokens.
CREATE TABLE contest (roster TEXT NOT NULL);
-- One row: the map file, and the heights under it.
CREATE TABLE map (file TEXT NOT NULL, ground BLOB NOT NULL);
-- The game's digest every 30 s; its state every 10 minutes, and at the newest.
CREATE TABLE checkpoints (tick INTEGER PRIMARY KEY, digest TEXT NOT NULL, state TEXT);
-- Every command that was applied, in runs of ticks.
CREATE TABLE inputs (tick INTEGER PRIMARY KEY, ticks INTEGER NOT NULL, log BLOB NOT NULL);
-- Places and scores every 2 s, for trails and the time-lapse.
CREATE TABLE history (tick INTEGER PRIMARY KEY, frame BLOB NOT NULL);
CREATE TABLE deliveries (
    job INTEGER PRIMARY KEY,
    tick INTEGER NOT NULL,
    team INTEGER NOT NULL,
    craft INTEGER NOT NULL,
    from_pad INTEGER NOT NULL,
    to_pad INTEGER NOT NULL,
    pay INTEGER NOT NULL
);
-- Starts, stops, the organiser's orders, and the server's overruns.
CREATE TABLE notes (
    tick INTEGER NOT NULL,
    unix_s REAL NOT NULL,
    kind TEXT NOT NULL,
    detail TEXT NOT NULL
);
