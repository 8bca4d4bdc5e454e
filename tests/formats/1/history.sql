BEGIN TRANSACTION;
CREATE TABLE conversations (workspace TEXT PRIMARY KEY, state TEXT NOT NULL);
INSERT INTO "conversations" VALUES('WORKSPACE','{"referents": {"last_tool": "append", "last_command": "add mop to chores.txt", "last_request": "", "last_path": "chores.txt", "last_source": null, "has_text": false, "text_is_latest": false}, "previous": "", "exchanges": [], "question": null}');
CREATE TABLE turns (
            id INTEGER PRIMARY KEY AUTOINCREMENT, workspace TEXT NOT NULL, time REAL NOT NULL,
            transcript TEXT NOT NULL, status TEXT NOT NULL, reply TEXT NOT NULL, undo_id TEXT);
INSERT INTO "turns" VALUES(1,'WORKSPACE',1.79880449066766524316e+09,'add mop to chores.txt','done','Changed chores.txt.','4000000000000000000');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('turns',1);
COMMIT;
PRAGMA user_version = 1;
