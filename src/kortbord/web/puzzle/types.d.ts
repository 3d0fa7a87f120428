/** A position of a finished game, to be tried again. */
interface Retry {
  game: string;
  seats: Sitter[];
  finished_at: string;
  /** The play that was made in the game. */
  mistake: CoachMistake;
  view: View;
  legal: string[];
}
/** A new try beside the play in the game. Only `good` is as good as the coach's. */
interface Verdict {
  grade: "good" | "better" | "same" | "worse";
  text: Words;
}
