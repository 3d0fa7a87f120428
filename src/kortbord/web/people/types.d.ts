/** The game that "Play now" deals. */
interface Usual {
  bots: number;
  animal: string;
  /** The animal was beaten already when it was chosen, so a win does not lead on to the next. */
  stays?: boolean;
  rules: Props;
  settings?: Props;
}
interface PlayerSettings {
  pace?: string | null;
  /** A shorter stock, at every table. */
  stock?: number | null;
  large?: boolean;
  read_aloud?: boolean;
  game?: string;
  usual?: Record<string, Usual>;
  /** The player has seen the offer of a way back. */
  offered_way_back?: boolean;
}
/** Enough to show somebody. */
interface Somebody {
  id: string;
  name: string;
  face?: string | null;
}
interface Device {
  id: string;
  kind: "browser" | "token" | "paper";
  label: string;
  since: string;
  this: boolean;
}
/** One of this device's players. `ids` are all the entries that have been joined into it. */
interface Player extends Somebody {
  ids: string[];
  settings: PlayerSettings;
  devices: Device[];
}
interface Me {
  players: Player[];
  at_home: boolean;
  is_owner: boolean;
  has_owner: boolean;
}
/** Somebody's games against one kind of bot. */
interface Tally {
  game: string;
  level: string;
  played: number;
  won: number;
  streak: number;
}
/** What a browser kept before there were players. It also has `usual.GAME` for each game. */
interface Earlier extends Props {
  tables?: [code: string, seats: { token: string }[]][];
  name?: string;
  face?: string;
  pace?: string;
  level?: string;
  tallies?: Record<string, { at: string; tallies: Tally[] }>;
  puzzles?: Record<string, Props>;
}
/** The table that somebody has come to, if any, and the people who sit there. */
interface Whereabouts {
  code?: string;
  people?: Somebody[];
  /** Set when the table is at another phone. */
  transport?: Transport;
}
