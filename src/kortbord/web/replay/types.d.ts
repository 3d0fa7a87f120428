// What the host makes of a record.

/** The game after a move, with every card open. The first frame is the deal, and has no event. */
interface Frame {
  position: Props;
  event: GameEvent | null;
  left: number[];
}
interface RecordedGame {
  game: string;
  /** Tells one game's file from another's. */
  id: string;
  seats: Sitter[];
  /** Seats that win together. Without partners, each seat is a team. */
  teams: number[][];
  frames: Frame[];
  has_coach: boolean;
  record: {
    finished_at: string | null;
    stand_in_moves: number[];
  };
}
interface CoachMistake {
  /** The frame at which the choice was made. */
  move: number;
  turn: number;
  chances: { played: number; better: number };
  played_steps: Words[];
  better_steps: Words[];
  better: string[];
  better_frames: Frame[];
  better_text: Words;
  reason: Words;
  kind_text: Words;
}
interface BestTurn {
  move: number;
  turn: number;
  praise: Words;
}
interface CoachReview {
  turns: { move: number; seat: number; chances: number[] }[];
  seats: {
    luck: number;
    judged_turns: number;
    good_turns: number;
    stand_in_turns: number;
    mistakes: CoachMistake[];
    best_turn: BestTurn | null;
  }[];
}
