"""HTTP, WebSocket, limits, and running the bots. What is public is the wire, not these modules."""
