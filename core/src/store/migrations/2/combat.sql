-- What a player's skills and stats keep is gathered in one record. A creature's stats never rose by use.
UPDATE mobiles
SET record = json_set(
    json_remove(record, '$.player.stat_locks', '$.player.sleep_bonus_until'),
    '$.player.learner',
    -- Patching leaves out what is null.
    json_patch('{}', json_object(
        'stat_locks', record -> '$.player.stat_locks',
        'sleep_bonus_until', record -> '$.player.sleep_bonus_until',
        'next_stat_gain', record -> '$.fighter.next_stat_gain'
    ))
)
WHERE CASE WHEN json_valid(record) THEN json_type(record, '$.player') = 'object' END;

UPDATE mobiles
SET record = json_remove(record, '$.fighter.next_stat_gain')
WHERE CASE WHEN json_valid(record) THEN json_type(record, '$.fighter.next_stat_gain') IS NOT NULL END;

-- Where a spell's gate leads leaves the props, which belong to scripts. Other teleporters keep theirs.
UPDATE items
SET record = json_set(
    json_remove(record, '$.details.props.to'),
    '$.details.gate',
    json_object('leads_to', record -> '$.details.props.to')
)
WHERE CASE WHEN json_valid(record) THEN
    json_type(record, '$.details.alarms."magic.gate"') IS NOT NULL
    AND json_type(record, '$.details.props.to') IS NOT NULL
END;
