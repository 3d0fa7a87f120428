"""`kortbord --help`. Written out, to be in its readers' order and need no Typer; a test keeps it whole."""

OVERVIEW = """\
Usage: kortbord [OPTIONS] [COMMAND]

  Skip-Bo and Skittunnan for the whole family. With no command, Kortbord starts
  a table for this home network and opens it in the browser.

Examples:
  kortbord                   start the table; phones join by QR code
  kortbord play skipbo       play a bot in this terminal
  kortbord replay game.json  step through a saved game
  kortbord arena skipbo --bot normal --bot easy --games 200
  kortbord COMMAND --help    more about one command

Playing:
  play      Play in this terminal.
  replay    Check a saved game and step through it.

Running a server:
  serve     Run the server, without a browser.
  settings  List the server's limits, and how long it keeps tables.
  tables    List the stored tables.
  links     Print fresh seat links for a table.
  backup    Copy every table to a file, also while games go on.
  restore   Fill a database from a backup.

Bots:
  arena       Play bots against each other and measure them.
  tournament  Play all against all, and rate the bots.
  join        Seat a bot at a live table.
  bot         Run a bot as a process.
  train       Train an expert's weights again.

Options:
  --host ADDRESS        Listen there, and not on the whole home network.
  --port PORT           By default 8000, or the next free one.
  --db PATH_OR_URL      By default, a file in your data folder.
  --share               Let people far away join, through Cloudflare.
  --allow-host NAME     Answer to a name or address besides this computer's own.
  --no-browser          Do not open the browser.
  --install-completion  Set up tab completion; --show-completion prints it.
  --version             Show the version.
  -h, --help            Show this."""
