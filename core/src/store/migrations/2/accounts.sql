-- An account's props held only preferences, each under the prefix "prefer.".
UPDATE entries
SET record = json_set(
    json_remove(record, '$.props'),
    '$.preferences',
    json((SELECT json_group_object(substr(prop.key, 8), json(record -> '$.props' -> ('$.' || json_quote(prop.key))))
          FROM json_each(record, '$.props') AS prop
          WHERE prop.key LIKE 'prefer.%'))
)
WHERE book = 'accounts';
