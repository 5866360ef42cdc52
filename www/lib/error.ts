/**
 * What kind of failure an error is.
 *
 * - `syntax`: the text cannot be parsed.
 * - `invalid`: Flink would refuse it too, or an argument is wrong.
 * - `unsupported`: Flink accepts it, and Millrace cannot run it.
 * - `limit`: it is past one of Millrace's limits.
 * - `conflict`: two declarations disagree, or a running program is in the way.
 * - `program`: your JavaScript threw. What it threw is the `cause`.
 * - `data`: a row failed the job.
 * - `injected`: `job.fail()` failed the job.
 * - `checkpoint`: more checkpoints failed than the job tolerates.
 * - `internal`: a bug in Millrace.
 */
export type ErrorCode =
  | "syntax"
  | "invalid"
  | "unsupported"
  | "limit"
  | "conflict"
  | "program"
  | "data"
  | "injected"
  | "checkpoint"
  | "internal";

/** An error as plain data. Lines and columns count from 1. */
export interface ErrorDetails {
  code: ErrorCode;
  message: string;
  /** What to try instead. */
  hint?: string;
  line?: number;
  column?: number;
  endLine?: number;
  /** The column after the last character at fault. */
  endColumn?: number;
  /** With the code `program`, what your JavaScript threw. */
  cause?: unknown;
}

/** Every failure that Millrace throws. */
export class MillraceError extends Error implements ErrorDetails {
  override name = "MillraceError";
  declare readonly code: ErrorCode;
  declare readonly hint?: string;
  declare readonly line?: number;
  declare readonly column?: number;
  declare readonly endLine?: number;
  declare readonly endColumn?: number;

  constructor({ message, ...details }: ErrorDetails, options?: ErrorOptions) {
    super(message, options);
    Object.assign(this, details);
  }
}
