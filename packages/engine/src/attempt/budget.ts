import { totalTokens } from "@awf/core";
import type { Scope } from "../scopes/scope.ts";
import type { AttemptWriter } from "./writer.ts";

interface BudgetDeps {
  readonly writer: AttemptWriter;
  readonly runScope: Scope;
  /** Winds the attempt down. */
  onSpent(reason: string): void;
}

/** Ends an attempt once the run's budget is spent. */
export class Budget {
  readonly #deps: BudgetDeps;
  #warnedOfCost = false;

  constructor(deps: BudgetDeps) {
    this.#deps = deps;
  }

  /** Returns whether the budget is spent. */
  stopIfSpent(): boolean {
    const { start, usage, knownCostUsd } = this.#deps.writer.state;
    const budget = start?.launch.budget;
    if (
      !budget ||
      ("usd" in budget ? knownCostUsd < budget.usd : totalTokens(usage) < budget.tokens)
    )
      return false;
    this.#deps.onSpent(
      `its budget of ${"usd" in budget ? `$${budget.usd}` : `${budget.tokens} tokens`} is spent`,
    );
    return true;
  }

  afterTurn(): void {
    const { writer, runScope } = this.#deps;
    const { state } = writer;
    if (runScope.end) return;
    const budget = state.start?.launch.budget;
    if (!budget) return;
    // If no other turn is running, do not stop yet: the code may finish without needing another
    // turn.
    if ([...state.agents.values()].some(({ turn }) => turn !== undefined)) this.stopIfSpent();
    if (
      "usd" in budget &&
      state.usage.costUsd === undefined &&
      totalTokens(state.usage) > 0 &&
      !this.#warnedOfCost
    ) {
      this.#warnedOfCost = true;
      const message =
        "A harness reports no cost, so the budget in dollars does not count its turns. A budget in tokens would.";
      writer.submitInBackground({ type: "log", message });
    }
  }
}
