"""Tables, players and facts in SQL. Everything here blocks; the server calls it from threads."""
