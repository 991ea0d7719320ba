import { assert, expect } from "vitest";
import type { Answer } from "../contract.ts";
import { type Bench, type Subject, say, startBench } from "./bench.ts";
import { SHOP_SECRET, writeShopServer } from "./mcp-server.ts";
import { testIf } from "./test-if.ts";
import { complete } from "./turn.ts";

/** For a harness that `loadsMcp`. */
export function mcpChecks(subject: Subject): void {
  const { harness, fixture } = subject;

  function benchCalling(tool: string): Promise<Bench> {
    const call = fixture.callMcp?.("shop", tool, { item: "nails" });
    assert(call, "The harness loads MCP servers, so the fixture must have callMcp.");
    return startBench(subject, ({ step }) => (step ? say("ok") : call));
  }

  testIf(harness.loadsMcp)("gives one agent an MCP server, with no permission", async () => {
    const bench = await benchCalling("order");
    const mcp = { shop: writeShopServer(bench.newFolder()) };
    await complete(await bench.open({ mcp }), "Order nails");
    expect(bench.lastRead()).toContain("Ordered nails with its key");
    expect(JSON.stringify(bench.started), "the command lines").not.toContain(SHOP_SECRET);

    await complete(await bench.open({ mcp: {} }), "Order nails");
    expect(bench.lastRead().includes("Ordered nails"), "another agent has it").toBe(false);
  });

  const elicits = fixture.elicits && !subject.panesIn;
  testIf(elicits)("raises a question when an MCP server asks for a value", async () => {
    const bench = await benchCalling("restock");
    const session = await bench.open({ mcp: { shop: writeShopServer(bench.newFolder()) } });
    const restock = (answer: Answer) =>
      complete(session, "Restock", async (event) => {
        if (event.kind !== "question") return;
        expect(event.server).toBe("shop");
        expect(event.questions).toEqual([
          { text: expect.stringContaining("How many?"), options: [] },
        ]);
        expect(await session.answer?.(event.id, answer)).toBe(true);
      });
    await restock({ kind: "answers", answers: ["41"] });
    expect(bench.lastRead()).toContain("Restocked: accept 42");
    await restock({ kind: "decline", message: "it-has-been-asked" });
    expect(bench.lastRead()).toContain("Restocked: decline");
  });
}
