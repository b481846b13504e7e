// Runs in each worker, after Emscripten's own script. Its first message is the compiled module.

import type { Bytes, Call, Failure, Progress, Reply } from "./protocol";

interface Session {
  addFile(name: string, bytes: Bytes): void;
  run(request: string): string;
  open(name: string): string;
  askAt(situation: string): string;
  names(request: string): string;
  content(): Bytes;
}

interface Kybos {
  describe(): string;
  isExpression(text: string): boolean;
  Session: new (onProgress: (fraction: number, detail: string) => void) => Session;
}

declare function createKybos(options: {
  instantiateWasm(imports: WebAssembly.Imports, done: (made: WebAssembly.Instance) => void): void;
}): Promise<Kybos>;

const outOfMemory: Failure = {
  status: "failure",
  message: "this needs more memory than the browser gives. Ask for something smaller.",
  past_limit: true,
};

async function start(module: WebAssembly.Module): Promise<[Kybos, Session]> {
  const kybos = await createKybos({
    instantiateWasm: (imports, done) => done(new WebAssembly.Instance(module, imports)),
  });
  const session = new kybos.Session((fraction, detail) =>
    postMessage({ status: "progress", fraction, detail } satisfies Progress),
  );
  return [kybos, session];
}

function sessionsReplyTo(
  call: Exclude<Call, { kind: "describe" | "check" }>,
  session: Session,
): string {
  switch (call.kind) {
    case "run":
      for (const [name, bytes] of call.files) session.addFile(name, bytes);
      return session.run(JSON.stringify(call.request));
    case "open":
      return session.open(call.name);
    case "at":
      return session.askAt(call.situation);
    case "names":
      return session.names(JSON.stringify(call.request));
  }
}

function replyTo(call: Call, kybos: Kybos, session: Session): Reply {
  if (call.kind === "describe") {
    return { status: "registry", registry: JSON.parse(kybos.describe()) };
  }
  if (call.kind === "check") {
    return {
      status: "checked",
      are_expressions: call.texts.map((text) => kybos.isExpression(text)),
    };
  }
  const reply = JSON.parse(sessionsReplyTo(call, session));
  if (reply.status === "out_of_memory") return outOfMemory;
  return { ...reply, content: session.content().slice() };
}

/** For what C++ cannot catch. Each browser has its own words for these. */
function failureOf(error: unknown): Failure {
  const text = String(error);
  if (/memory|allocation/i.test(text) && !/out of bounds/.test(text)) return outOfMemory;
  if (/stack|recursion/i.test(text)) {
    return { status: "failure", message: "this is nested too deeply for the browser." };
  }
  return { status: "failure", message: `internal error: ${text}` };
}

self.onmessage = (first: MessageEvent<WebAssembly.Module>): void => {
  const started = start(first.data);
  self.onmessage = async (message: MessageEvent<Call>): Promise<void> => {
    try {
      postMessage(replyTo(message.data, ...(await started)));
    } catch (error) {
      postMessage(failureOf(error));
    }
  };
};
