import { inject } from "vitest";
import { testFormats, testKeptScenarios } from "../release/record-tests.ts";
import { postgres } from "../release/stores.mjs";

const store = postgres(inject("postgres"));

testKeptScenarios(store);
testFormats(store);
