"""The routes under /api. Each reads a request, asks `kortbord.tables` what follows, and answers."""
