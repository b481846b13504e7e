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

export interface Request {
  command: string;
  arguments: Record<string, string[]>;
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
  | { kind: "open"; name: string };

/** Where an error is: at a byte of an expression, on a line of a file, or just in a field. */
export interface ErrorPlace {
  parameter: string;
  index: number;
  offset?: number;
  line?: number;
}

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

export type Reply =
  | { status: "registry"; registry: Registry }
  | { status: "answer"; content: Bytes; drew_seed: boolean; shortfall: number }
  | { status: "ledger"; ledger: string }
  | { status: "file"; content: Bytes }
  | Failure;

export interface Progress {
  status: "progress";
  fraction: number;
  detail: string;
}
