// What the peers share: their rhythm, and how they start.
const TICK_MS = 100;

/** How many ticks go in one message: the first argument. */
export const BATCH = Number(process.argv[2]);

/** Keeps to absolute deadlines, and skips no tick. */
export function everyTick(run) {
  const startMs = performance.now();
  let tick = 0;
  const step = () => {
    run(tick, tick * TICK_MS);
    setTimeout(step, Math.max(1, startMs + ++tick * TICK_MS - performance.now()));
  };
  step();
}

export function listen(server) {
  server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }, () => {
    console.log(String(server.address().port));
  });
}
