import fc from "fast-check";
import { expect, test } from "vitest";
import { linkTo, type Place, placeOf } from "./address.ts";

test("any place comes back from its link, as a browser keeps that link", () => {
  const text = fc.string({ minLength: 1, unit: fc.constantFrom(..."ab/?#&=%+@ é😀") });
  const maybe = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { nil: undefined });
  const places = fc.oneof<fc.Arbitrary<Place>[]>(
    fc.record({ view: fc.constant("inbox"), card: maybe(text) }),
    fc.record({ view: fc.constant("report"), since: maybe(text) }),
    fc.record({ view: fc.constant("runs"), search: maybe(text), filter: maybe(text) }),
    fc.record({
      view: fc.constant("run"),
      ref: text,
      item: maybe(text),
      turn: maybe(fc.record({ agent: text, turn: fc.nat() })),
    }),
  );
  fc.assert(
    fc.property(places, (place) => {
      expect(placeOf(new URL(linkTo(place), "http://localhost/").hash)).toEqual(place);
    }),
    { seed: 1 },
  );
});

test.each([
  ["", { view: "inbox" }],
  ["#/nonsense", { view: "inbox" }],
  ["#/runs/review/a%40b", { view: "run", ref: "review/a@b" }],
  ["#/runs/review/100%", { view: "run", ref: "review/100%" }],
  ["#/runs/review/1?agent=coder&turn=last", { view: "run", ref: "review/1" }],
])("the address %j still leads somewhere", (hash, place) => {
  expect(placeOf(hash)).toEqual(place);
});
