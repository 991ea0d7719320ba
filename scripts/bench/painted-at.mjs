/**
 * Runs in a page. Gives the time since its load began of the first frame with all these elements.
 * @param {{ selector: string, count: number }} wanted
 */
export async function paintedAt({ selector, count }) {
  const frame = () => new Promise(requestAnimationFrame);
  while (document.querySelectorAll(selector).length !== count) {
    if (performance.now() > 60_000)
      throw new Error(`The page did not show ${count} of ${selector}.`);
    await frame();
  }
  await frame();
  return performance.now();
}
