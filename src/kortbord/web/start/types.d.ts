/** A table in a list. `people` are the ids of this device's players there. */
interface Summary {
  code: string;
  game: string;
  phase: Table["phase"];
  lesson: boolean;
  seats: Seat[];
  turn: number | null;
  left: number[] | null;
  /** The totals of a match that goes on. */
  match: number[] | null;
  last: BookGame | null;
  people: string[];
  unseen: boolean;
  changed_at: string;
}
