// One correspondent: their addresses, why those are one, and how much mail they sent and received.
// $person correspondent: A name or an address.
// Example: kbuild query person --param person="Maren Tolliver"
MATCH (p:Correspondent:Kbuild {id: $person})
RETURN p.name AS name, p.kind AS kind, p.addresses AS addresses, p.merges AS merges, p.internal AS internal,
       p.sent AS sent, p.received AS received, p.first AS first, p.last AS last, p.id AS id
LIMIT 1
