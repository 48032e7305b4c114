-- What the pets' rules kept in props, which belong to scripts, moves to fields of their own. A prop of such a name that
-- holds something else is a script's own, and stays.
UPDATE mobiles
SET record = json_set(json_remove(record, '$.props."pet.bred"'), '$.breeding.bred', json('true'))
WHERE CASE WHEN json_valid(record) THEN json_type(record, '$.props."pet.bred"') = 'true' END;

UPDATE mobiles
SET record = json_set(
    json_remove(record, '$.props."pet.grown_at"'), '$.breeding.grown_at', record -> '$.props."pet.grown_at"'
)
WHERE CASE WHEN json_valid(record) THEN
    json_type(record, '$.props."pet.grown_at"') = 'integer' AND record ->> '$.props."pet.grown_at"' >= 0
END;

UPDATE mobiles
SET record = json_set(
    json_remove(record, '$.props."pet.rested_at"'), '$.breeding.rested_at', record -> '$.props."pet.rested_at"'
)
WHERE CASE WHEN json_valid(record) THEN
    json_type(record, '$.props."pet.rested_at"') = 'integer' AND record ->> '$.props."pet.rested_at"' >= 0
END;

UPDATE mobiles
SET record = json_set(
    json_remove(record, '$.props."pet.corpses"'), '$.player.keeper.corpses', record -> '$.props."pet.corpses"'
)
WHERE CASE WHEN json_valid(record) THEN
    json_type(record, '$.player') = 'object'
    AND json_type(record, '$.props."pet.corpses"') = 'array'
    AND NOT EXISTS (
        SELECT 1 FROM json_each(record, '$.props."pet.corpses"')
        WHERE type != 'integer' OR value NOT BETWEEN 0 AND 4294967295
    )
END;

-- A follower's token needs nothing: no trade outlives the process, so every stored token is destroyed at the start.
