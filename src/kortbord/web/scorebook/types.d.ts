/** Who sat in a seat when a game ended. */
interface BookPlayer extends Sitter {
  people: string[];
}

interface BookGame {
  id: string;
  game: string;
  players: BookPlayer[];
  /** For each seat, what its people called themselves, if anything. */
  names: string[];
  result: Result;
  finished_at: string;
  replay: boolean;
  /** A stand-in made most of somebody's moves, so it is in nobody's record. */
  stand_in: boolean;
  real_cards: boolean;
  metres: boolean;
  match: null | { number: number; totals: number[]; winners: number[] | null };
}

interface BookPerson extends Somebody {
  mine: boolean;
  /** Only a name, from old games or games with real cards. */
  unclaimed: boolean;
  /** Those that have been joined into this one. */
  entries: Somebody[];
  played: number;
  won: number;
  streak: number;
  best_streak: number;
  against_bots: Tally[];
}

/** The highest score of its kind, and whose it is. */
interface BookRecord {
  who: string;
  score: number;
}

interface Book {
  played: number;
  people: BookPerson[];
  pairs: { who: string[]; won: number[] }[];
  deepest: BookRecord | null;
  biggest: BookRecord | null;
}
