from kortbord import coach
from kortbord.app.commands.progress import LAST_GAMES
from tests.app.hosting import Host, in_a_loop, new_key


@in_a_loop
async def test_a_players_last_games_come_with_their_seat_and_are_theirs_alone():
    host = Host()
    ase, ola = await host.player("Åse"), await host.player("Ola")
    results = []
    for number in range(LAST_GAMES + 1):
        people = [ola, ase] if number % 2 else [ase, ola]
        path = await host.seated(people, rules={"stock": 1})
        results.append((await host.finish(path, [one.device for one in people]))["table"]["result_id"])
    seats = [{"player": ase.id}, {"name": "Per"}]
    await host.ok("POST", "/book/games", ase.device, key=new_key(), game="skipbo", seats=seats, winners=[0])

    path = f"/players/{ase.id}/games?game="
    games = (await host.ok("GET", f"{path}skipbo", ase.device))["games"]
    assert [(game["id"], game["seat"]) for game in games] == [(id, at % 2) for at, id in enumerate(results)][
        :0:-1
    ]
    assert await host.ok("GET", f"{path}skittunnan", ase.device) == {"games": []}
    assert await host.refused("GET", f"{path}skipbo", ola.device) == "not_your_player"
    assert await host.refused("GET", f"/players/{ase.id}/games", ase.device) == "unknown_game"

    found = await host.ok("GET", f"/games/{results[0]}/seats/1")
    wanted = coach.assess(await host.ok("GET", f"/games/{results[0]}/record"), 1)
    assert found["good_turns"] == wanted["good_turns"]
    assert sum(kind["times"] for kind in found["kinds"]) == len(wanted["mistakes"])
    assert await host.refused("GET", f"/games/{results[0]}/seats/2") == "bad_value"
