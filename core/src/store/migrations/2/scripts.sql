-- The data of a script's stored timer `timer.HOOK` was the first of a list in the prop of that name.

UPDATE mobiles SET record = json_set(record, '$.script_timer_data', json((
    SELECT json_group_object(substr(key, 7), json(record -> '$.props' -> ('$.' || json_quote(key) || '[0]')))
    FROM json_each(record, '$.alarms') WHERE key GLOB 'timer.*'
)))
WHERE EXISTS (SELECT 1 FROM json_each(record, '$.alarms') WHERE key GLOB 'timer.*');

UPDATE mobiles SET record = json_set(record, '$.props', json_patch(record -> '$.props', (
    SELECT json_group_object('timer.' || key, NULL) FROM json_each(record, '$.script_timer_data')
)))
WHERE record -> '$.script_timer_data' IS NOT NULL AND record -> '$.props' IS NOT NULL;

UPDATE items SET record = json_set(record, '$.details.script_timer_data', json((
    SELECT json_group_object(substr(key, 7), json(record -> '$.details.props' -> ('$.' || json_quote(key) || '[0]')))
    FROM json_each(record, '$.details.alarms') WHERE key GLOB 'timer.*'
)))
WHERE EXISTS (SELECT 1 FROM json_each(record, '$.details.alarms') WHERE key GLOB 'timer.*');

UPDATE items SET record = json_set(record, '$.details.props', json_patch(record -> '$.details.props', (
    SELECT json_group_object('timer.' || key, NULL) FROM json_each(record, '$.details.script_timer_data')
)))
WHERE record -> '$.details.script_timer_data' IS NOT NULL AND record -> '$.details.props' IS NOT NULL;
