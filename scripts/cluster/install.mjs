// Fetches Postgres and Temporal from conda-forge into .cache, if the machine lacks them.
import { fetchPrograms } from "./programs.mjs";

try {
  // The tests that need any other program say how to get it.
  fetchPrograms("postgres");
  fetchPrograms("temporal");
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
