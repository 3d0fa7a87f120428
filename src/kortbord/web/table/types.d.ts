/** A move that was made on this device, and that the host has not stored yet. The browser keeps it. */
interface QueuedMove {
  /** Or `UNDO`, which takes back the one before. */
  move: string;
  /** Makes the host apply it once, however often and from whichever tab it is sent. */
  key: string;
  /** Of the state in which it is made. */
  seq: number;
  /** What the board has shown it to do, or null if only the host can tell. */
  event: GameEvent | null;
  /** The host would not take it back. */
  final?: boolean;
  /** It ends the turn, and waits until then in case it was a slip. */
  heldUntil?: number;
  /** When it first left. From then on it may have reached the host. */
  sent?: number;
}

/** A move, and the view after it. The first step of a round has only the view. */
interface RoundStep {
  event: GameEvent | null;
  view: View;
}

/** All that the page knows: the host's latest `State`, and what has happened here. Times are `Date.now()`. */
interface TableState extends State {
  game: GameParts;
  now: number;
  offlineSince: number | null;
  /** Why the table cannot be shown any more. */
  gone: Words | null;
  queue: QueuedMove[];
  /** The players who have sat down, or asked to, on this device. */
  here: string[];
  /** The host said no to the last request for a seat. */
  wasTurnedAway: boolean;
  /** The seat whose cover has been lifted for this turn. */
  uncovered: number | null;
  /** More than one seat has been played here since a cover was last lifted. */
  wasPassedRound: boolean;
  /** A hint, or why a gesture was no move. */
  advice: { text: Words; move?: string } | null;
  /** The game's own helper moves for the player. */
  auto: boolean;
  /** The steps of the last round that are left to show. The first is on the board. */
  round: RoundStep[];
  /** The id of the last result that has been left on this device. */
  seen: string | null;
  /** The banners that have been closed. */
  dismissed: string[];
  /** How a game ended that somebody else has dealt over. */
  missed: (State & { game: GameParts }) | null;
  /** When each thing that takes a moment is over. */
  until: { deal: number; lastCard: number; cover: number; auto: number; step: number };
  reactions: { seat: number; sign: string; until: number }[];
  feelings: { seat: number; feeling: Feeling; until: number }[];
  turnSoFar: GameEvent[];
  /** What the next drawing shows and plays once, and then forgets. */
  cues: { events: GameEvent[]; sounds: [Sound, delay: number][]; notices: Words[]; deal: boolean };
}

/** What the views of a table are given. */
interface TablePage {
  code: string;
  /** A big screen holds no seat, even in a browser that has one. */
  isScreen: boolean;
  transport: Transport;
  state: TableState;
  /** The only way in which the state changes. */
  update<More extends unknown[]>(change?: (state: TableState, ...more: More) => unknown, ...more: More): void;
  /** Asks the table, and takes in any state that it answers with. Throws a `Refusal`. */
  ask(method: string, path: string, body?: Props): Promise<any>;
  /** Like `ask`, but shows a refusal instead of throwing it. A double tap counts once. */
  command: TablePage["ask"];
  /** Changes the table. Each change waits for the last, so that quick taps add up. */
  arrange(changes: (table: Table) => Props | null): Promise<unknown>;
  /** For a view: the latest answer, if one has come. It is asked for again when the subject changes. */
  lookUp(name: string, subject: unknown, fetch: () => Promise<any>): any;
  /** Has the host send the whole state again. */
  refresh(): void;
}

/** The line on the board that says what is going on, and what to do. */
interface Prompt {
  title: string;
  text?: string;
  buttons?: Child;
  /** It asks something of the player. */
  mine?: boolean;
}
