# A Neo4j of your own for `kbuild connect bolt://127.0.0.1:7687`. kbuild's default, a private server, needs none of this.
services:
  neo4j:
    image: neo4j:5.26.30
    ports:
      - "127.0.0.1:7474:7474"
      - "127.0.0.1:7687:7687"
    environment:
      # It counts at the first start only.
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?export a password of 8 or more characters, without a slash}"
      NEO4J_server_memory_heap_max__size: 2G
      NEO4J_server_memory_pagecache_size: 1G
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
    volumes:
      - graph:/data
    stop_grace_period: 1m
    healthcheck:
      test: ["CMD", "wget", "--quiet", "--spider", "http://127.0.0.1:7474"]
      interval: 5s
      retries: 24
volumes:
  graph:
