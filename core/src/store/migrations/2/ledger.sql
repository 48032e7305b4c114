-- Gold moves from the records of those who held it into the ledger.
-- Sums are copied as JSON text, since a balance may be too large for an SQL integer.

INSERT INTO entries
SELECT 'gold_balances', key, balance FROM (
    SELECT json_object('bank', id) AS key, record -> '$.player.bank' AS balance FROM mobiles
    UNION ALL SELECT json_object('earnings', id), record -> '$.servant.earnings' FROM mobiles
    UNION ALL SELECT json_object('purse', id), record -> '$.service.terms.hired.gold' FROM mobiles
    UNION ALL SELECT json_object('treasury', key ->> '$'), record FROM entries WHERE book = 'treasuries'
    UNION ALL SELECT '"coins"', CAST(sum(coalesce(record ->> '$.amount', 1)) AS TEXT)
        FROM items WHERE record ->> '$.template' = 'gold'
) WHERE balance <> '0';

-- Format 1 tallied coins and banks alone. The opening balance is that tally and what it left out, so a world that was
-- sound audits clean and one that was not still fails. The last nine digits are added apart, so that nothing overflows.
WITH sums (digits) AS (
    SELECT record -> '$.issued.gold' FROM header
    UNION ALL SELECT record FROM entries WHERE book = 'gold_balances' AND key <> '"coins"' AND key NOT LIKE '{"bank"%'
), parts (high, low) AS (
    SELECT sum(CAST(substr(digits, 1, max(length(digits) - 9, 0)) AS INTEGER)), sum(CAST(substr(digits, -9) AS INTEGER))
    FROM sums
), opening (digits) AS (
    SELECT ltrim(printf('%d%09d', high + low / 1000000000, low % 1000000000), '0') FROM parts
)
INSERT INTO entries
SELECT 'gold_flows', '"opening balance"', '{"created":' || digits || ',"destroyed":0}' FROM opening WHERE digits <> '';

DELETE FROM entries WHERE book = 'treasuries';
UPDATE header SET record = json_remove(record, '$.issued.gold');
UPDATE mobiles SET record = json_remove(record, '$.player.bank', '$.servant.earnings', '$.service.terms.hired.gold');
