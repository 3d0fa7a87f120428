// What a board is drawn from, and what a game's folder exports for playing it.

type Mood = "calm" | "happy" | "sad" | "surprised" | "thinking";
type Sound =
  "turn" | "deal" | "card" | "stock" | "pile" | "hit" | "miss" | "cheer" | "block" | "fall" | "win" | "end";

/** What it takes to show a player. A `Seat` has it all. */
interface Sitter {
  name: Words;
  initial?: Words;
  face?: string | null;
  bot?: string | null;
  stand_in?: string | null;
  away?: boolean;
}
/** A legal move as a gesture: from one spot on the board to another. */
interface Route {
  move: string;
  from: string;
  to: string;
}
/** The centre and width of a card on the screen. */
interface Place {
  x: number;
  y: number;
  width: number;
  card: HTMLElement | null;
}
/** A card on its way. Each stop lists `data-at` names, of which the first that is on the board counts. */
interface Flight {
  card: VNode;
  stops: string[][];
  delay?: number;
}
interface Prediction {
  view: View;
  legal: string[];
  /** What the move will do, if that can be known before the server answers. */
  event: GameEvent | null;
  /** It turns up a card or ends the turn, so it may be too late to take it back. */
  final: boolean;
  /** It ends the turn, and is held a moment before it is sent, so that a slip can be taken back. */
  waits?: boolean;
}
/** An outline round a move's card and its place. */
interface Mark {
  seat: number;
  move: string;
  label?: string;
  tone?: "better" | "played" | "unsaved";
}
/** How a player takes something that has just happened. */
interface Feeling {
  mood?: Mood;
  words?: string;
  /** The words are the player’s own, rather than news about them. */
  isRemark?: boolean;
}
/** Everything that a board is drawn from. */
interface Scene {
  view: View;
  legal: string[];
  seats: Sitter[];
  /** The seat to move, or null when the game is over. */
  turn: number | null;
  /** On a device that is passed round, the hand is face down between turns. */
  covered: boolean;
  dealing?: boolean;
  last?: GameEvent;
  marks?: Mark[];
  /** The signs that people have sent, by seat. */
  reactions: Map<number, string>;
  feelings?: Map<number, Feeling>;
  /** Attributes that make an element a spot that can be tapped and dragged. */
  spot(name: string, key?: string): Props;
  /** The prompt, and any control that the game asked for, to be placed on the board. */
  prompt: Child;
  autoButton?: Child;
}

/** `<game>/play.js` */
interface GamePlay {
  board(scene: Scene): VNode;
  routes(legal: string[]): Route[];
  /** The move that one tap on a card makes, or null if the player must also say where it goes. */
  usualMove(view: View, legal: string[], from: string): string | null;
  /** The menu can switch that off. */
  oneTapIsOptional?: boolean;
  /** Why a gesture is no move, or null if it was not meant as one. */
  refusal(view: View, legal: string[], from: string, to: string | null): string | null;
  /** Opens the pile at a spot for a closer look. */
  inspect(spot: string, scene: () => Scene): void;
  predict(view: View, legal: string[], move: string): Prediction;
  moveFlights(event: GameEvent, before: View, after: View): Flight[];
  drawFlights?(before: View, after: View): Flight[];
  dealFlights?(view: View): Flight[];
  instruction(view: View, legal: string[], chosen: string | null): string;
  /** A move that gets a button of its own. */
  buttonMove(legal: string[]): { move: string; label: string } | null;
  tell(event: GameEvent, name: string): string;
  /** A question to ask before a move that looks like a slip. */
  warning?(move: string, legal: string[]): string | null;
  auto?: { label(): string; move(legal: string[]): string | null };
  momentOf: MomentOf;
}

interface Moment {
  sound: Sound;
  feelings?: [seat: number, Feeling][];
  /** Something that everyone must be told, however fast the game goes on. */
  notice?: string;
}
/** What a move sounds like, and how the players take it. `turn` is the moves of this turn, ending with it. */
type MomentOf = (turn: GameEvent[], after: View) => Moment;

/** A game that has ended. */
interface Ended {
  table: Table;
  view: View;
  result: Result;
  players: Sitter[];
}

/** `<game>/ending.js` */
interface GameEnding {
  /** One sentence. */
  why(ended: Ended): string;
  /** Kind words for a seat that did not win. */
  comfort(ended: Ended, seat: number): string;
  /** Takes the place of the winners' faces. */
  picture?(ended: Ended): Child;
  /** Stands above the score sheet. */
  details?(ended: Ended): Child;
  /** Goes with the picture. */
  sound?(ended: Ended): Sound | null;
  /** What the score sheet counts, or null if a lone game has nothing to count. */
  unit(settings: Settings): string | null;
  score(result: Result, seat: number, settings: Settings): number;
  /** A view with every card open. */
  openView(position: Props): View;
  raceTitle(): string;
}

/** `<game>/lesson.js` */
interface GameLesson {
  step(view: View, legal: string[], log: GameEvent[]): { text: string; move?: string };
  farewell(): string[];
}

/** A sentence or two, and their picture. */
type Rule = [text: string, first: Child, ...more: Child[]];
interface RuleSection {
  title: string;
  lead?: string;
  points?: (Rule | false | null | undefined)[];
}

/** `<game>/rules.js` */
interface GameRules {
  /** With a table, they follow its options. */
  sections(table?: Table): RuleSection[];
}
