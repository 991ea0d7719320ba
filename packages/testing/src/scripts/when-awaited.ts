/**
 * Wraps `promise`, and calls `onAwait` when it is first awaited. A native promise cannot tell that.
 */
export function whenAwaited<Value>(promise: Promise<Value>, onAwait: () => void): Promise<Value> {
  let awaited = false;
  return {
    [Symbol.toStringTag]: "Promise",
    // biome-ignore lint/suspicious/noThenProperty: being awaited is what it is for
    then(onValue, onError) {
      if (!awaited) onAwait();
      awaited = true;
      return promise.then(onValue, onError);
    },
    catch(onError) {
      return this.then(undefined, onError);
    },
    finally(onSettled) {
      return this.then().finally(onSettled);
    },
  };
}
