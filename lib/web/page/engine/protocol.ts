// What the page and its workers say to each other. session/session.cpp is the other side.

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Parameter {
  name: string;
  label: string;
  type: string;
  help: string;
  placeholder: string | null;
  default: string | null;
  choices: string[];
  positional: boolean;
  required: boolean;
  repeats: boolean;
  /** Set by the page: the name of the file that typed text becomes. */
  typed_name?: string;
}

export interface Command {
  name: string;
  topic: string;
  summary: string;
  example: string;
  parameters: Parameter[];
  /** Whether it is a search, which workers can try with different seeds. */
  races: boolean;
}

export interface PublishedSet {
  name: string;
  title: string;
  faces: string;
}

export interface Registry {
  version: string;
  commands: Command[];
  sets: PublishedSet[];
}

/** Of a sweep, "sweep" is its table and its charts, and "results" is the rest. */
export type Part = "all" | "sweep" | "results";

export interface Request {
  command: string;
  arguments: Record<string, string[]>;
  part: Part;
  /** Used if the command needs a seed and is given none. */
  spare_seed: number;
  /** Nobody has asked for this run, so it gets little memory. */
  tentative: boolean;
  /** What has been rolled in earlier rounds. session/crew.hpp explains them. */
  ledgers: string[];
  /** The seconds of rolling past which the run gives up, and asks for a round. */
  patience?: number;
  /** Makes the run roll only this share, for a round. */
  share?: { index: number; count: number };
}

export type Call =
  | { kind: "describe" }
  | { kind: "run"; request: Request; files: Map<string, Bytes> }
  | { kind: "open"; name: string }
  | { kind: "at"; situation: string }
  | { kind: "names"; request: Request }
  | { kind: "check"; texts: string[] };

export interface SweptName {
  name: string;
  values: string[];
}

/** These five are as report/curves.hpp explains them. */
export type Shape = "line" | "exactly" | "at_least" | "at_most";

export interface Place {
  ends: [low: number, high: number];
  texts: [low: string, high: string];
  is_drawn: boolean;
}

export interface Point {
  place: number;
  adjoins: boolean;
  /** One of each for each reading. */
  heights: number[];
  texts: string[];
}

export interface Curve {
  name: string;
  points: Point[];
  body?: [first: number, last: number];
  unlisted: string;
}

export interface Curves {
  is_sweep: boolean;
  x_label: string;
  is_percent: boolean;
  readings: { name: string; shape: Shape }[];
  places: Place[];
  curves: Curve[];
  target?: number;
  remark: string;
}

/** Where an error is: at a byte of an expression, on a line of a file, or just in a field. */
export interface ErrorPlace {
  parameter: string;
  index: number;
  offset?: number;
  line?: number;
}

/** Such a place, with the first line of the message. */
export type Fault = ErrorPlace & { message: string };

/** One answer to a question about a file: the words that it gives to parameters. */
export interface Offer {
  label: string;
  outcome: string;
  words: Record<string, string>;
}

export interface Failure {
  status: "failure";
  message: string;
  past_limit?: boolean;
  place?: ErrorPlace;
  offers?: Offer[];
}

export interface Answered {
  status: "answer";
  content: Bytes;
  drew_seed: boolean;
  shortfall: number;
  curves: Curves[];
  /** Of a solved game, the one that it meets most. */
  situation?: string;
}

export type Reply =
  | { status: "registry"; registry: Registry }
  | Answered
  | { status: "names"; names: SweptName[] }
  | { status: "checked"; are_expressions: boolean[] }
  | { status: "ledger"; ledger: string }
  | { status: "file"; content: Bytes }
  | Failure;

export interface Progress {
  status: "progress";
  fraction: number;
  detail: string;
}
