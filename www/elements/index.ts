// Importing this module registers `<millrace-overview>` and the views inside it.
export { MillraceCheckpoints } from "./checkpoints.js";
export { MillraceDetails } from "./details.js";
export { MillraceFindings, TRIAL_FIGURES } from "./findings.js";
export * as format from "./format.js";
export { MillraceGraph } from "./graph/graph.js";
export { MillraceHeader } from "./header.js";
export { MillraceKnobs } from "./knobs.js";
export { LINK_VERSION, type LinkedJob, toFragment } from "./link.js";
export { MillraceOutput } from "./output.js";
export { MillraceOverview, type Panel } from "./overview.js";
export { prose } from "./parts.js";
export { detailsOf, isPipeline, type Started, start } from "./start.js";
export { MillraceTask } from "./task.js";
export { MillraceTasks } from "./tasks.js";
export { MillraceTrends } from "./trends.js";
export { hasEnded, haveAllEnded, type Selection, withoutSubtasks } from "./view.js";
