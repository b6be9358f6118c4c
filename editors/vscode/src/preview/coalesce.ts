/** Runs `work` once at a time. However many calls come meanwhile, one more run follows. */
export function coalesce(work: () => Promise<void>): () => void {
  let [isRunning, isDue] = [false, false];
  const call = () => {
    isDue = isRunning;
    if (isRunning) return;
    isRunning = true;
    void work().finally(() => {
      isRunning = false;
      if (isDue) call();
    });
  };
  return call;
}
