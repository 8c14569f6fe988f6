// The shapes of the server's messages. docs/protocol.md describes them.

type Colour = "black" | "white";

interface Person {
  username: string;
  avatar: string;
  kind: string;
  bot: boolean;
}
interface Seat extends Person {
  ready: boolean;
  connected: boolean;
  rating: { rating: number; provisional: boolean } | null;
}
interface Clock {
  initial: number;
  increment: number;
  per_move: number | null;
}

interface Terms {
  rule: string;
  size: number;
  opening: string;
  clock: Clock | null;
  rated: boolean;
  private: boolean;
  computer_level: number | null;
  one_screen: boolean;
}

interface TableMessage extends Terms {
  type: "table";
  id: string;
  version: number;
  rematch: boolean;
  seats: Record<Colour, Seat | null>;
  spectators: string[];
}

interface Step {
  name: string;
  place: boolean;
  area: string[] | null;
  square: number | null;
  choose: boolean;
  declare: number | null;
  declared: number | null;
  propose: number | null;
  proposals: string[];
}

interface Challenge extends Terms {
  id: string;
  from: string;
  to: string;
  colour: Colour | null;
}

interface OwnSeat {
  table: string;
  opponent: string | null;
  waiting: boolean;
  invited: boolean;
}

interface PendingMessage {
  type: "pending";
  seek: Terms | null;
  challenges: Challenge[];
  playing: string | null;
  seat: OwnSeat | null;
}

interface GameMessage {
  type: "game";
  id: string;
  version: number;
  turn_id: number;
  moves: string[];
  black: string;
  white: string;
  to_act: string | null;
  colour_to_act: Colour | null;
  opener: Colour;
  underway: boolean;
  step: Step | null;
  can_undo: Colour[];
  rating_changes: Record<Colour, { before: number; change: number }> | null;
  can_pass: boolean;
  forbidden: string[];
  offer: { id: number; kind: "undo" | "draw" | "restart"; by: string } | null;
  clocks: { black: number; white: number; running: Colour | null; move: number | null } | null;
  clock_pause: number;
  abort_in: number | null;
  may_abort_in: Partial<Record<Colour, number>>;
  claim_in: Partial<Record<Colour, number>>;
  result: { winner: Colour | null; reason: string; scored: boolean } | null;
  winning_line: string[];
}

interface ChatMessage {
  type: "chat";
  id: number;
  username: string | null;
  text: string;
  spectator: boolean;
  notice: string | null;
}

interface ClientMessage {
  type: string;
  ref?: string;
  [field: string]: unknown;
}
interface AckMessage {
  type: "ack";
  ref: string;
}
interface ErrorMessage {
  type: "error";
  code: string;
  message: string;
  ref?: string;
  /** Added by the page: the request that was refused, if it had a ref. */
  request?: ClientMessage;
}

// docs/voice.md describes these two.
interface CallMessage {
  type: "call";
  id: number;
  state: "ringing" | "active" | "ended";
  from: string;
  to: string;
  here: boolean;
  away: boolean;
  reason: string | null;
  key?: string;
  rtc?: RTCConfiguration;
}
interface CallSignal {
  type: "call_signal";
  call: number;
  kind: "offer" | "answer" | "candidate" | "muted" | "unmuted";
  round: number;
  data: string;
}

interface TableSummary extends Terms {
  id: string;
  seats: Record<Colour, Seat | null>;
  playing: boolean;
  moves: string[];
}

interface OnlinePlayer extends Person {
  status: "idle" | "ready" | "playing" | "watching";
}

type ServerMessage =
  | TableMessage
  | GameMessage
  | ChatMessage
  | CallMessage
  | CallSignal
  | PendingMessage
  | { type: "hint"; turn_id: number; action: string }
  | { type: "matched"; table: string }
  | { type: "challenge_ended"; challenge: string; outcome: string }
  | { type: "tables"; order: string[]; changed: TableSummary[] }
  | { type: "online"; count: number; players: OnlinePlayer[] }
  | { type: "heartbeat"; id: number }
  | { type: "chat_removed"; ids: number[]; username: string | null }
  | AckMessage
  | ErrorMessage;

/** Says whether there was a connection to send on. `onDone` runs once the server has carried it out. */
type Send = (message: ClientMessage, onDone?: () => void) => boolean;
