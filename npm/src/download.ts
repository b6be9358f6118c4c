// `download.mjs URL LIMIT MILLISECONDS` prints a file of the web. It is a process of its own, which mistc can wait for.

const [url = "", limit, milliseconds] = process.argv.slice(2);
try {
  const response = await fetch(url, { signal: AbortSignal.timeout(Number(milliseconds)) });
  if (!response.ok) throw new Error(`http status: ${response.status}`);
  let room = Number(limit);
  for await (const chunk of response.body ?? []) {
    process.stdout.write(chunk.subarray(0, room));
    if ((room -= chunk.length) <= 0) break;
  }
} catch (error) {
  const { cause, message } = error as Error;
  process.stderr.write(cause instanceof Error ? cause.message : message);
  process.exitCode = 1;
}

export {};
