// A folder that Flink's SQL client runs as it is.
import { strToU8, zipSync } from "fflate";
import { applyEdits } from "jsonc-parser";
import { Configuration, explainKey } from "millrace";
import type { Scenario } from "../scenario/scenario.js";
import { localPath, optionOf, pathsOf, statementsOf, tablesOf, toLiteral } from "../scenario/statements.js";

/** Flink inside the client's own process, on loopback, and in the time zone that Millrace assumes. */
const LOCAL_FLINK = {
  "execution.target": "local",
  "jobmanager.bind-host": "localhost",
  "taskmanager.bind-host": "localhost",
  "rest.bind-address": "localhost",
  "parallelism.default": "1",
  "table.local-time-zone": "UTC",
  "table.dml-sync": "true",
  "sql-client.execution.result-mode": "tableau",
};
const BUILT_IN = ["datagen", "filesystem", "print", "blackhole"];
const NOT_IN_FLINK = ["stream", "dataset"];

export const COMMAND = 'FLINK_CONF_DIR="$PWD" "$FLINK_HOME/bin/sql-client.sh" -f job.sql';

/** Inside the folder, whatever the path says. */
const inFolder = (path: string): string => `files${localPath(path)}`.replace(/\/$/, "");

/** What stands between the export and the same run on Flink. */
export function caveats({ text, config = {} }: Scenario): string[] {
  const tables = tablesOf(statementsOf(text));
  const connectors = new Set(tables.flatMap((table) => optionOf(table, "connector")?.value ?? []));
  const notes = [...connectors]
    .filter((connector) => !BUILT_IN.includes(connector))
    .map((connector) =>
      NOT_IN_FLINK.includes(connector)
        ? `Flink has no \`${connector}\` connector: give that table another.`
        : `Millrace stands in for \`${connector}\`. Flink needs that connector's jar, and any system that it talks to.`,
    );
  if (connectors.has("datagen"))
    notes.push("`datagen` draws other random values on Flink. Its sequences are the same.");
  if (text.includes("'millrace.") || Object.keys(config).some((key) => key.startsWith("millrace."))) {
    notes.push("Flink ignores the `millrace.` keys, so it runs at its own pace.");
  }
  return notes;
}

/** By path. The script's own paths are made relative, to point at the files beside it. */
export function flinkFolder(scenario: Scenario): Record<string, string> {
  const { text, files = {}, config = {} } = scenario;
  const moves = pathsOf(text).map(({ value, valueToken: { from, to } }) => ({
    offset: from,
    length: to - from,
    content: toLiteral(inFolder(value)),
  }));
  // Flink does not know every spelling that Millrace takes.
  const own = Object.entries(config).map(([key, value]) => {
    const { verdict, suggestion } = explainKey(key);
    return [verdict === "simulated" ? (suggestion ?? key) : key, value];
  });
  const notes = caveats(scenario).map((note) => `- ${note}\n`);
  return {
    "README.md": `# Run on Flink\n\nIn this folder, with Flink 2.3 at \`$FLINK_HOME\`:\n\n    ${COMMAND}\n
It needs no cluster. The script reads and writes under \`files/\`. For a cluster, take \`execution.target\` and the
\`localhost\` addresses out of \`config.yaml\`, and give the script paths that every machine can reach.\n\n${notes.join("")}`,
    "job.sql": applyEdits(text, moves),
    "config.yaml": Configuration.fromMap({ ...LOCAL_FLINK, ...Object.fromEntries(own) }).toYaml(),
    ...Object.fromEntries(Object.entries(files).map(([path, content]) => [inFolder(path), content])),
  };
}

/** Not compressed, which would hold the page up for seconds if the data is large. */
export function toZip(folder: Record<string, string>): Uint8Array<ArrayBuffer> {
  const entries = Object.entries(folder).map(([path, content]) => [path, strToU8(content)]);
  return zipSync(Object.fromEntries(entries), { level: 0 }) as Uint8Array<ArrayBuffer>;
}
