interface PlayerRecord {
  /** By an animal's or a feat's id, the game that first earned it. */
  stickers: Record<string, string>;
}
interface MistakeKind {
  kind: string;
  times: number;
  title: Words;
  tip: Words;
}
/** What the coach makes of one seat in one game. */
interface Assessment {
  judged_turns: number;
  good_turns: number;
  kinds: MistakeKind[];
  mistakes: Pick<CoachMistake, "move" | "turn" | "kind_text">[];
}
interface OwnGame extends BookGame {
  seat: number;
  assessment?: Assessment;
}
