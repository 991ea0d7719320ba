import fc from "fast-check";
import { expect, test } from "vitest";
import { GrowingSet } from "./growing-set.ts";

test("every version holds what a copied Set would, whichever versions are added to later", () => {
  const names = ["a", "b", "c", "d", "e"];
  const additions = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...names)));
  const property = fc.property(additions, (added) => {
    const versions = [{ ours: new GrowingSet(), model: new Set() }];
    for (const [pick, name] of added) {
      const { ours, model } = versions[pick % versions.length];
      versions.push({ ours: ours.with(name), model: new Set(model).add(name) });
    }
    for (const { ours, model } of versions) {
      expect([...ours]).toEqual([...model]);
      expect(names.map((name) => ours.has(name))).toEqual(names.map((name) => model.has(name)));
    }
  });
  fc.assert(property, { seed: 6 });
});
