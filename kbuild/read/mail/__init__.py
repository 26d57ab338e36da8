"""Mail, mail logs and tables of links. Unlike documents, they are read in pieces, so their size has no limit."""
