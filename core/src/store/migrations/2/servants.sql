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

-- The clothes that a servant arrived in are no longer fixed to it. They are livery, which nobody buys.
UPDATE items
SET record = json_patch(record, '{"details": {"fixed": null, "livery": true, "ware": {"is_gift": true}}}')
WHERE CASE WHEN json_valid(record) THEN
    record ->> '$.details.fixed'
    AND record ->> '$.place.worn[0]' IN (
        SELECT id FROM mobiles WHERE CASE WHEN json_valid(record) THEN record ->> '$.servant' IS NOT NULL END
    )
END;
