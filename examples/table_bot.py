"""Takes a seat at a live table over HTTP, and plays one game there. Needs no library but Kortbord.

`kortbord join` does this for any bot, and rides out lost connections; this shows the bare calls.
Open a table for friends in the browser, and give this its invitation link:

    python examples/table_bot.py http://127.0.0.1:8000/t/KMTRXB
"""

import json
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import kortbord
from kortbord import bots


def call(url, token=None, body=None):
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(url, data, headers), timeout=30) as reply:
        return json.load(reply)


def play(invitation, bot):
    table = invitation.rstrip("/").replace("/t/", "/api/tables/")
    joined = call(f"{table}/join", body={"name": "Robot"})
    print(f"Took seat {joined['seat']}.", flush=True)
    while not (state := call(table, joined["token"]))["result"]:
        if not state["legal"]:
            time.sleep(0.2)
            continue
        rules = getattr(kortbord, state["view"]["game"])
        move = bot.choose(state["view"], [rules.Move(text) for text in state["legal"]])
        try:
            call(f"{table}/moves", joined["token"], {"seq": state["seq"], "move": move})
        except HTTPError as error:
            if error.code != 409:  # somebody undid a move in between: look again
                raise
    print(f"Won by seats {state['result']['winners']}.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        play(sys.argv[1], bots.create("normal"))
    except HTTPError as error:
        sys.exit(json.load(error)["message"])
    except OSError as error:
        sys.exit(f"Cannot reach the table: {error}")
