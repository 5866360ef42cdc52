// Times a job on Millrace. It imports nothing, so that it runs in Node and in a page alike.
const RUNS = 3;

/** What is compared of files' lines, in whatever order: their number, a hash, and the sum of their first column. */
export function summarize(texts) {
  const summary = { lines: 0, hash: 0, sum: 0 };
  for (const line of texts.flatMap((text) => text.split("\n")).filter(Boolean)) {
    let hash = 0x811c9dc5;
    for (let at = 0; at < line.length; at++) hash = Math.imul(hash ^ line.charCodeAt(at), 0x01000193);
    summary.lines += 1;
    summary.hash = (summary.hash + hash) | 0;
    summary.sum += Number.parseFloat(line) || 0;
  }
  return summary;
}

/** The best time of the `timed` script, and a summary of the `checked` one's files or, if it writes none, its rows. */
export function timeJob({ TableEnvironment }, { files, settings, timed, checked, isUpdating }) {
  function run(script, read) {
    const env = TableEnvironment.create({ configuration: settings });
    try {
      for (const [path, bytes] of Object.entries(files)) env.writeFile(path, bytes);
      const start = performance.now();
      const [job] = env.executeSql(script);
      env.runToEnd();
      const millis = performance.now() - start;
      const { state, error } = job.snapshot();
      if (state !== "FINISHED") throw new Error(`The job ended ${state}: ${error?.message}`);
      return read({ env, job, millis });
    } finally {
      env.dispose();
    }
  }
  const summary = run(checked, ({ env, job }) =>
    summarize(isUpdating ? job.rows().map((row) => Object.values(row).join()) : Object.values(env.readFiles("/out"))),
  );
  return { summary, millis: Math.min(...Array.from({ length: RUNS }, () => run(timed, ({ millis }) => millis))) };
}
