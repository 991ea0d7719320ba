import { randomUUID } from "node:crypto";
import {
  type Answer,
  asObject,
  asString,
  type Json,
  type Permissions,
  type Question,
  readElicitation,
  type TurnEvent,
} from "@awf/harness";
import {
  type Approval,
  approvalOf,
  ELICITATION,
  ELICITATION_REFUSED,
  isAllowed,
} from "./approvals.ts";
import type { Call, Request } from "./connection.ts";
import { answersInput, answersResponse, questionsIn } from "./questions.ts";

/** The turn under way. Each method returns false when there is none. */
export interface CurrentTurn {
  raise(event: TurnEvent): boolean;
  steer(text: string): Promise<boolean>;
  /** Has the model of `thread` read `text` with its next request, and lets its tool call go on. */
  note(thread: Json | undefined, text: string): Promise<boolean>;
}

interface OpenRequest {
  /** Absent when codex does not wait. */
  readonly requestId?: Json;
  settle(answer: Answer): Promise<boolean>;
  /** Lets codex go on with no answer. */
  refuse?(): void;
}

/** The questions and approvals that codex has raised, and that are not yet settled. */
export class OpenRequests {
  readonly #turn: CurrentTurn;
  readonly #permissions: Permissions;
  readonly #open = new Map<string, OpenRequest>();
  /** The changes of each patch under way, by item. */
  readonly #patches = new Map<unknown, Json | undefined>();

  constructor(turn: CurrentTurn, permissions: Permissions) {
    this.#turn = turn;
    this.#permissions = permissions;
  }

  /** Whether codex, or one of its sub-agents, is blocked on an answer. */
  get blocksCodex(): boolean {
    return [...this.#open.values()].some(({ requestId }) => requestId !== undefined);
  }

  /** False if the request is not one for a person. */
  take(request: Request): boolean {
    const approval = approvalOf(request, this.#patches.get(request.params.itemId));
    if (approval && isAllowed(approval.tool, this.#permissions)) request.respond(approval.allowed);
    else if (approval) this.#askApproval(request, approval);
    else if (request.method === "item/tool/requestUserInput") this.#askBlocking(request);
    else if (request.method === ELICITATION) this.#askForServer(request);
    else return false;
    return true;
  }

  /** Takes a notification of any thread, since sub-agents need approvals too. */
  handle({ method, params }: Call, ownThread: boolean): void {
    const item = asObject(params.item) ?? {};
    if (method === "item/started" && item.type === "fileChange") {
      this.#patches.set(item.id, item.changes);
    } else if (method === "item/completed") {
      this.#patches.delete(item.id);
      if (ownThread) this.#askAsync(questionsIn(item));
    } else if (method === "serverRequest/resolved") {
      for (const [id, { requestId }] of this.#open) {
        if (requestId === params.requestId) this.#open.delete(id);
      }
    }
  }

  async answer(id: string, answer: Answer): Promise<boolean> {
    const open = this.#open.get(id);
    this.#open.delete(id);
    return open?.settle(answer) ?? false;
  }

  /** Refuses every open request. A sub-agent outlives the turn, and would wait for ever. */
  refuseAll(): void {
    for (const open of this.#open.values()) open.refuse?.();
    this.#open.clear();
  }

  #askApproval({ id: requestId, respond }: Request, approval: Approval): void {
    const { tool, text, allowed, refused } = approval;
    const settle = async (answer: Answer) => {
      // A refusal has no field for a reason. Steer the reason first, so the model reads both
      // together.
      const told = answer.kind !== "decline" || (await this.#turn.steer(answer.message));
      respond(answer.kind === "allow" ? allowed : refused);
      return told;
    };
    this.#raise(
      { kind: "permission", id: randomUUID(), tool, text },
      { requestId, settle, refuse: () => respond(refused) },
    );
  }

  #askForServer({ id: requestId, params, respond }: Request): void {
    const refuse = () => respond(ELICITATION_REFUSED);
    // This mode wants proof of who the user is, which no typed answer gives.
    if (params.mode === "openai/userVerification") {
      refuse();
      return;
    }
    const server = String(params.serverName);
    const { questions, resultOf } = readElicitation({
      server,
      message: asString(params.message) ?? "",
      schema: params.requestedSchema,
      url: asString(params.url),
    });
    const settle = async (answer: Answer) => {
      // Prefer a note: steering would cut the call short, and the model would miss the server's
      // response.
      const told =
        answer.kind !== "decline" ||
        (await this.#turn.note(params.threadId, answer.message)) ||
        (await this.#turn.steer(answer.message));
      respond({ ...ELICITATION_REFUSED, ...resultOf(answer) });
      return told;
    };
    this.#raise(
      { kind: "question", id: randomUUID(), questions, server },
      { requestId, settle, refuse },
    );
  }

  #askBlocking({ id: requestId, params, respond }: Request): void {
    const settle = async (answer: Answer) => {
      respond(answersResponse(params, answer));
      return true;
    };
    this.#raise(
      { kind: "question", id: randomUUID(), questions: questionsIn(params) },
      { requestId, settle, refuse: () => respond({ answers: {} }) },
    );
  }

  #askAsync(questions: readonly Question[]): void {
    if (questions.length === 0) return;
    this.#raise(
      { kind: "question", id: randomUUID(), questions },
      { settle: (answer) => this.#turn.steer(answersInput(questions, answer)) },
    );
  }

  #raise(event: Extract<TurnEvent, { id: string }>, open: OpenRequest): void {
    if (this.#turn.raise(event)) this.#open.set(event.id, open);
    else open.refuse?.();
  }
}
