"""Summaries through the graph of a text's triples, after Leskovec, Grobelnik and Milic-Frayling."""
