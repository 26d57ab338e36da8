// For each document, the passage around the first of these words that it holds, else its opening; for code, its summary.
// $items node[]: Their ids.
// $words text[]?: In lower case, the most telling first.
// $limit integer = 1000: At most this many rows.
// Example: kbuild query passages --param items=Vessel --param words=ferry
UNWIND $items AS id
MATCH (item:Kbuild {id: id})
WITH id, item, coalesce(item.text, item.summary) AS text
WITH id, item, text, ' ' + replace(toLower(text), '\n', ' ') AS folded
WITH id, item, text, folded, head([word IN coalesce($words, []) WHERE folded CONTAINS ' ' + word]) AS word
WITH id, item, text, coalesce(size(split(folded, ' ' + word)[0]), 0) AS at
WITH id, text, at, coalesce(last([start IN item.sentences WHERE at - 100 <= start <= at]), CASE at WHEN 0 THEN 0 END) AS sentence
RETURN CASE WHEN sentence IS NULL THEN '…' ELSE '' END + substring(text, coalesce(sentence, at), 150)
       + CASE WHEN size(text) > coalesce(sentence, at) + 150 THEN '…' ELSE '' END AS passage, id
LIMIT $limit
