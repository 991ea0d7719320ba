import fc from "fast-check";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { browserPages } from "../test-support/browser.ts";
import { servedInbox } from "../test-support/served-inbox.ts";

const newPage = browserPages();
const SENTENCE = "No, keep 1 copy of it";

/** The inbox in a low window, with the means to see what it sends and to hold the replies back. */
async function openInbox(texts: string[]) {
  const inbox = await servedInbox();
  const askers = new Map();
  const ask = async (text: string) => {
    const asker = await inbox.ask(text);
    askers.set(asker.run, asker);
    return asker.run;
  };
  for (const text of texts) await ask(text);
  const page = await newPage({ viewport: { width: 1000, height: 520 } });
  // Noted as `fetch` is called, so that a key press that has returned has nothing left to send.
  await page.addInitScript(() => {
    const real = fetch;
    window.sent = [];
    window.fetch = (url, init) => {
      const body = init?.method === "POST" && JSON.parse(init.body);
      if (body) sent.push({ run: body.run, text: body.text });
      return real(url, init);
    };
  });
  const held = [];
  await page.route("**/api/reply*", (route) => void held.push(route));
  await page.goto(inbox.link);
  const card = (run: string) => page.locator(`article[aria-label$=" ${run}"]`);
  await card(`flow/r${texts.length}`).waitFor();
  return {
    page,
    card,
    ask,
    /** Lets through the replies that have been held back so far. */
    release: () => Promise.all(held.splice(0).map((route) => route.continue())),
    answers: inbox.answers,
    sent: () => page.evaluate(() => sent),
    /** Another holder answers, and the page hears of it. */
    async close(run: string) {
      await askers.get(run).answer("Leave it.");
      await expect.poll(() => card(run).and(page.locator(".open")).count(), QUICKLY).toBe(0);
    },
  };
}

const QUICKLY = { interval: 10 };

/** What the user sees under the focus, measured without the page's own code. */
function focusOf(page: Page) {
  return page.evaluate(() => {
    const element = document.activeElement;
    const { top, bottom } = element.getBoundingClientRect();
    return {
      run: element.closest("article")?.ariaLabel.split(" ").at(-1),
      kind: element.tagName,
      text: element.tagName === "TEXTAREA" ? element.value : element.textContent,
      visible: bottom > document.querySelector(".top").offsetHeight && top < innerHeight,
    };
  });
}

test("a sentence typed straight after an answer goes to the next card", async () => {
  const { page, sent } = await openInbox(["Rename it?", "Keep a copy?", "Delete the folder?"]);
  await page.keyboard.type("jrFine.");
  await page.keyboard.press("Control+Enter");
  await page.keyboard.type(`jr${SENTENCE}`);
  await page.keyboard.press("Control+Enter");

  expect(await sent()).toEqual([
    { run: "flow/r1", text: "Fine." },
    { run: "flow/r2", text: SENTENCE },
  ]);
});

test("a sentence for a card that has just been answered stays on that card", async () => {
  const { page, card, close, sent } = await openInbox(["Delete the folder?", "Keep a copy?"]);
  await page.keyboard.type("jj");
  await close("flow/r2");
  await page.keyboard.type(`r${SENTENCE}`);
  await page.keyboard.press("Control+Enter");

  expect(await sent()).toEqual([]);
  expect(await card("flow/r2").getByRole("textbox").inputValue()).toBe(SENTENCE);
});

test("keys answer no card that lacks the focus or is out of view", async () => {
  const { page, sent } = await openInbox(Array(8).fill("Delete the folder?"));
  const { keyboard } = page;
  const press = async (...keys: string[]) => {
    for (const key of keys) await keyboard.press(key);
  };
  const scrollAway = () => page.evaluate("scrollTo(0, 9999)");
  await press("1", "Enter", "Control+Enter");
  expect(await sent()).toEqual([]);
  await page.getByText("You are typing outside a text box").waitFor();

  await press("Escape", "j");
  await scrollAway();
  await press("1", "Enter", "Control+Enter", "Escape", "r", "y", "Control+Enter", "Escape");
  await page.evaluate("scrollTo(0, 0)");
  await press("2", "Enter");
  await scrollAway();
  await press("Control+Enter");
  expect(await sent()).toEqual([]);

  // That brought the option back into view.
  await press("Control+Enter");
  await press("j", "r", "Shift+Tab", "Space", "Shift+Tab", "Enter");
  expect(await sent()).toEqual([
    { run: "flow/r1", text: "No" },
    { run: "flow/r2", text: "Yes" },
  ]);
});

test("a click is not taken by an option that has just moved under the pointer", async () => {
  const { page, card, close, sent } = await openInbox(["Rename it?", "Delete the folder?"]);
  await page.setViewportSize({ width: 1000, height: 900 });
  const yes = card("flow/r2").getByRole("button", { name: "Yes" });
  await yes.click({ trial: true });
  // Time stands still, so the click comes straight after the move however slow the machine is.
  await page.evaluate(() => {
    window.realTimeout = setTimeout;
    window.setTimeout = () => 0;
  });
  const before = await yes.boundingBox();
  await close("flow/r1");
  await card("flow/r1").getByRole("button", { name: "Clear" }).click();
  const { x, y } = await yes.boundingBox();
  expect(y).toBeLessThan(before.y);
  await page.mouse.click(x + 9, y + 9);
  await page.keyboard.press("Control+Enter");
  expect(await sent()).toEqual([]);
  expect(await yes.evaluate((it) => getComputedStyle(it, "::after").content)).toContain("Not sent");

  await page.evaluate(() => {
    window.setTimeout = realTimeout;
  });
  // Another move starts the wait again, in time that passes.
  await page.evaluate(() => {
    document.querySelector("main").style.paddingTop = "90px";
  });
  await yes.click();
  expect(await sent()).toEqual([{ run: "flow/r2", text: "Yes" }]);
});

const word = fc.constantFrom(
  ..."No, keep just erase right make try 1st copy it. ok? 2x".split(" "),
);
const token = fc.oneof(word, fc.constantFrom("1", "2", "12", "j", "k", "r", "e"));
const gap = fc.constantFrom(" ", " ", "\n");
/** It has a word somewhere, since "1" alone is how an option is chosen. */
const sentence = fc
  .tuple(
    fc.array(fc.tuple(token, gap), { maxLength: 2 }),
    word,
    fc.array(fc.tuple(gap, token), { maxLength: 2 }),
  )
  .map((parts) => parts.flat(2).join(""));
const happening = fc.constantFrom("arrives", "closes", "closes elsewhere", "replies", "scrolls");
const step = fc.record({
  /** Pressed first, on purpose. */
  keys: fc.constantFrom("", "", "j", "k", "r", "jr", "jr", "kr", "j1", "j2", "1", "e"),
  escapes: fc.boolean(),
  prose: fc.option(sentence, { freq: 4 }),
  /** Each comes before the character at that place. */
  meanwhile: fc.array(fc.tuple(fc.nat(8), happening), { maxLength: 2 }),
  confirms: fc.boolean(),
});

test.each([1, 2, 3])(
  "random prose sends only what is confirmed, to the card that shows it (seed %i)",
  async (seed) => {
    const inbox = await openInbox(Array(5).fill("Delete the folder?"));
    const { page } = inbox;
    const confirmed = [];
    const closedByOthers = new Set();
    const runsOf = (selector: string) =>
      page
        .locator(selector)
        .evaluateAll((cards) => cards.map((card) => card.ariaLabel.split(" ").at(-1)));
    const close = async (run?: string) => {
      if (!run || (await inbox.answers()).some((answer) => answer.run === run)) return;
      closedByOthers.add(run);
      await inbox.close(run);
    };
    const replies = async () => {
      const awaited = confirmed.filter(({ run }) => !closedByOthers.has(run));
      await expect
        .poll(() => inbox.release().then(inbox.answers), QUICKLY)
        .toHaveLength(awaited.length);
    };
    const happenings = {
      arrives: async () => inbox.card(await inbox.ask("Drop the table?")).waitFor(),
      closes: async () => close((await runsOf("article.open:focus-within"))[0]),
      "closes elsewhere": async () => close((await runsOf("article.open:not(:focus-within)"))[0]),
      scrolls: () => page.evaluate(() => scrollTo(0, scrollY > 200 ? 0 : 9999)),
      replies,
    };

    for (const [index, each] of fc.sample(step, { seed, numRuns: 40, unbiased: true }).entries()) {
      const { keys, escapes, prose, meanwhile, confirms } = each;
      const context = `step ${index}: ${JSON.stringify(each)}`;
      // As a user would, so that there is always something left to answer wrongly.
      const clear = page.getByRole("button", { name: "Clear", exact: true });
      if (index % 4 === 0) await clear.evaluateAll((all) => all.map((button) => button.click()));
      while ((await runsOf("article.open")).length < 5) await happenings.arrives();

      if (escapes) await page.keyboard.press("Escape");
      const typed = [...keys, ...(prose ?? ""), ""];
      for (const [place, character] of typed.entries()) {
        for (const [at, name] of meanwhile)
          if (at % typed.length === place) await happenings[name]();
        await page.keyboard.type(character);
      }
      expect(await inbox.sent(), context).toEqual(confirmed);
      if (!confirms) continue;

      const { run, kind, text, visible } = await focusOf(page);
      await page.keyboard.press("Control+Enter");
      const sent = (await inbox.sent()).slice(confirmed.length);
      if (sent.length === 0) continue;
      expect({ sent, visible }, context).toEqual({ sent: [{ run, text }], visible: true });
      if (prose) expect(kind, context).toBe("TEXTAREA");
      confirmed.push({ run, text });
    }

    await replies();
    expect(confirmed.length).toBeGreaterThan(1);
    expect(confirmed).toEqual(expect.arrayContaining(await inbox.answers()));
  },
);
