-- Whether a character has left the chat channel was the prop "chat.muted".
UPDATE mobiles
SET record = json_set(
    json_remove(record, '$.props."chat.muted"'),
    '$.player.listener',
    json_object('has_left_chat', json(iif(json_type(record, '$.props."chat.muted"') = 'true', 'true', 'false')))
)
WHERE record -> '$.player' IS NOT NULL AND record -> '$.props."chat.muted"' IS NOT NULL;

-- The news that waited on a character moves to its mailbox, dated at the world's clock.
INSERT INTO entries
SELECT 'mailboxes', CAST(id AS TEXT), (
    SELECT json_group_array(json_object(
        'sent', (SELECT header.record ->> '$.now' FROM header),
        'text', json_object('words', news.value, 'commands', json_array()),
        'is_read', json('false')
    ))
    FROM json_each(mobiles.record, '$.player.unread') AS news
)
FROM mobiles WHERE json_array_length(record, '$.player.unread') > 0;

UPDATE mobiles SET record = json_remove(record, '$.player.unread') WHERE record -> '$.player.unread' IS NOT NULL;
