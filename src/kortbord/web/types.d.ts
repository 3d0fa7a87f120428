// The shapes that the modules share: what the server sends, and what a game's folder must export.

type Props = Record<string, any>;
interface VNode {
  tag: string;
  props: Props;
  children: (VNode | string)[];
}
type Child = VNode | string | number | false | null | undefined | Child[];

interface Page {
  view(): Child;
  /** Stands over the page, and over a sheet too. */
  notice?(): Child;
  /** Called before each drawing. What it returns is called after it, so that things can move. */
  beforeDrawing?(): () => void;
  /** Of the people on the page. No text that holds one is offered to a browser's translator. */
  names?(): string[];
  leave?(): void;
}

// --- The host

/** How others can come to a table: by link or code (`devices`), phone to phone, or by messages. */
type Offer = "devices" | "phones" | "messages";
interface CallOptions {
  body?: Props;
  token?: string | null;
  /** Milliseconds to wait for the answer. */
  patience?: number;
}
interface Subscriber {
  /** Which device this is, and how far its log goes. With no seat at the table it watches. */
  hello(): { token: string | null; after: number };
  /** Takes a `state`, a `reaction` or an `error`. */
  receive(message: any): void;
  /** Contact is lost. The next state says that it is back. */
  lost(): void;
}
interface Subscription {
  /** Sends `hello()` again, which the host answers with the whole state. */
  refresh(): void;
  close(): void;
}
/** The default export of the module that `data-transport` in index.html names. */
interface Transport {
  offers: Offer[];
  /** Rejects only when no answer came. */
  call(method: string, path: string, options: CallOptions): Promise<{ status: number; body: any }>;
  subscribe(code: string, subscriber: Subscriber): Subscription;
  /** Drawn above every page. */
  banner?(): Child;
  /** The id that one of this browser's players has at this host, where that is another. */
  playerId?(id: string): Promise<string>;
  /** The other way round. */
  ownId?(idThere: string): string | undefined;
  /** What this way of playing adds to a table's page. It is asked at every drawing. */
  tableParts?(page: TablePage): TableParts;
}
interface TableParts {
  /** Under the bar, on every screen. */
  banner?: Child;
  /** Takes the place of the link and the QR code that bring others to the table. */
  invitation?: Child;
  /** Takes the place of the board's prompt while nobody here is to move. */
  prompt?: Prompt;
  /** Takes the place of the ways on from a result. */
  nextSteps?: Child;
}

// --- The wire

/** One text, by language. */
interface Words {
  en: string;
  [language: string]: string;
}
interface Result {
  winners: number[];
  reason: "out" | "blocked";
  scores: number[];
}
interface SeatedPlayer extends Somebody {
  away: boolean;
}
interface Seat extends Sitter {
  bot: string | null;
  people: SeatedPlayer[];
}
interface Settings {
  hints: boolean;
  metres: boolean;
  ask_first: boolean;
  open_hands: boolean;
  match: null | { target?: number; games?: number };
}
interface Notice {
  id: number;
  kind: string;
  text: Words;
  player: string | null;
}
interface Table {
  code: string;
  game: string;
  phase: "lobby" | "playing" | "over";
  lesson: boolean;
  by_message: boolean;
  /** What would be dealt: the chosen rules, as far as they suit this number of seats. */
  rules: Props;
  chosen_rules: Props;
  /** What the game allows at this number of seats. */
  description: { title: string; seat_counts: number[]; options: Props; goal: Props };
  settings: Settings;
  /** Of the bots: that of the slowest player. */
  pace: string;
  seats: Seat[];
  host: string | null;
  /** The seat that starts the next deal. */
  next_first: number;
  game_number: number;
  sheet: {
    games: (Result & { names: Words[] })[];
    totals: number[];
    winners: number[] | null;
    /** Who sat in each seat when the last game ended. */
    players: BookPlayer[] | null;
    /** Of the game on the table, or about to be dealt. */
    number: number;
  };
  notices: Notice[];
  /** Those who ask for a seat. */
  asking: (Somebody & { teammate: string | null })[];
  /** Who ended the last game early. */
  stopped: Words | null;
  /** Of the last finished game. */
  result_id: string | null;
}
interface GameEvent {
  seq?: number;
  kind: string;
  seat: number;
  move: string;
  card?: any;
  ends_turn?: boolean;

  [detail: string]: any;
}
/** The keys that every game's view has; each game adds its own. */
interface View {
  seat: number | null;
  turn: number;
  [key: string]: any;
}
interface State {
  seq: number;
  rev: number;
  view: View | null;
  legal: string[];
  result: Result | null;
  /** For each of the device's seats, where it has several. `view` is one of them. */
  views?: Record<number, View>;
  you: null | {
    seat: number;
    /** `unseen` is the id of a result that the player has not left yet. */
    players: { id: string; seat: number; unseen: string | null }[];
    host: boolean;
    /** The seat whose last move can be taken back. */
    undo: number | null;
  };
  table: Table;
  log: GameEvent[];
}
interface Link {
  url: string;
  qr: { size: number; path: string };
  /** The same link on the home network, while the table is shared with people far away. */
  nearby?: Link;
}
/** From the score book: rules that would make the table fairer. */
interface Suggestion {
  text: Words;
  rules: Props;
}
// --- A game's folder

/** `<game>/index.js` */
interface GameParts {
  about: GameAbout;
  play: GamePlay;
  ending: GameEnding;
  lesson: GameLesson;
  rules: GameRules;
}

/** `<game>/about.js` */
interface GameAbout {
  title: string;
  tagline(): string;
  emblem(): Child;
  /** The choices that most tables make. Without `change` they are only shown. */
  options(table: Table, change: ((changes: Props) => void) | null): Child;
  moreOptions: GameAbout["options"];
  /** Says where this number of seats cannot have the rules that were chosen. */
  misfits?(table: Table): string[];
  /** What a seat's team is called, if there are teams. */
  team?(table: Table, seat: number): string | null;
}
