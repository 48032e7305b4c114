-- A deed or a lease no longer names its plot: the plot names its title.
UPDATE items SET record = json_remove(record, '$.details.contract')
WHERE record ->> '$.details.contract.plot' IS NOT NULL;
