"""A stand-in for cloudflared, which prints the lines in its source (2026.8.2) and reaches nothing outside.

It takes an address, and passes on what the test's proxy sends to the socket of that name. SIGUSR1 makes it
report a lost connection and SIGUSR2 a regained one. A file named `offline` makes it fail as with no internet.
With `refused` it ends once it has an address, and with `no-udp` only HTTP/2 gets a connection.
"""

import argparse
import asyncio
import json
import os
import secrets
import signal
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

REGISTERED = "INF Registered tunnel connection connIndex=0 ip=192.0.2.1 location=osl01 protocol=quic"


def log(line):
    print("2026-08-20T10:00:00Z", line, file=sys.stderr, flush=True)


async def copy(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()


async def main(folder, options):
    log("INF Thank you for trying Cloudflare Tunnel. (https://www.cloudflare.com/website-terms/)")
    log("INF Requesting new quick Tunnel on trycloudflare.com...")
    if (folder / "offline").exists():
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')
    origin, name = urlsplit(options.url), f"quiet-moose-{secrets.token_hex(3)}.trycloudflare.com"

    async def forward(reader, writer):
        from_origin, to_origin = await asyncio.open_connection(origin.hostname, origin.port)
        await asyncio.gather(copy(reader, to_origin), copy(from_origin, writer))

    server = await asyncio.start_unix_server(forward, folder / name)
    (folder / name).chmod(0o666)
    loop = asyncio.get_running_loop()
    loop.add_signal_handler(signal.SIGUSR1, log, "INF Retrying connection in up to 2s connIndex=0")
    loop.add_signal_handler(signal.SIGUSR2, log, REGISTERED)
    settings = [name for name in os.environ if name.startswith("TUNNEL_")]
    run = {"pid": os.getpid(), "url": f"https://{name}", "config": options.config, "settings": settings}
    with (folder / "runs.jsonl").open("a") as runs:
        runs.write(json.dumps(run) + "\n")
    log("INF |  Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):  |")
    log(f"INF |  https://{name}  |")
    if (folder / "refused").exists():
        sys.exit("ERR Register tunnel error from server side")
    if options.protocol == "http2" or not (folder / "no-udp").exists():
        log(REGISTERED)
    await server.serve_forever()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--no-autoupdate", action="store_true")
    parser.add_argument("--protocol", choices=["auto", "quic", "http2"])
    parser.add_argument("--config")
    parser.add_argument("--url", required=True)
    given = parser.parse_args()
    asyncio.run(main(given.folder, given))
