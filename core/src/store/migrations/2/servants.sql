-- Whose the goods in a merchant's container are leaves the props, which belong to scripts. A prop of that name that is
-- no such mark is a script's own, and stays.
UPDATE items
SET record = json_set(
    json_remove(record, '$.details.props.left_by'),
    '$.details.left_by',
    json_object('owner', record -> '$.details.props.left_by.owner', 'since', record -> '$.details.props.left_by.since')
)
WHERE CASE WHEN json_valid(record) THEN
    json_type(record, '$.details.props.left_by.owner') = 'integer'
    AND json_type(record, '$.details.props.left_by.since') = 'integer'
    AND record ->> '$.details.props.left_by.owner' BETWEEN 0 AND 4294967295
    AND record ->> '$.details.props.left_by.since' >= 0
END;
