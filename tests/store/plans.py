from neo4j import GraphDatabase


def run_plainly(server, text, parameters):
    """With the summary, which holds the plan of an EXPLAIN or a PROFILE."""
    with GraphDatabase.driver(server.uri, auth=(server.user, server.password)) as driver:
        return driver.execute_query(text, parameters)
