import { importJob, init, onCrash, TableEnvironment } from "millrace";
import { expect, onTestFinished, test, vi } from "vitest";
import { environment, refusal, sink, source, submit } from "./support.mjs";

/** No input is known to panic, so this asks the bindings for a job that does not exist. */
const panic = () => TableEnvironment.create().handle.forkedJob().columns();

test("a panic is an internal error, and after `init` all works again", async () => {
  const heard = vi.fn();
  onTestFinished(onCrash(heard));
  for (let round = 1; round <= 2; round++) {
    const bystander = submit([source({ rate: 10 }), sink()]);
    bystander.environment.play();

    const error = refusal(panic);
    expect(error).toMatchObject({ code: "internal", message: expect.stringContaining("index out of bounds") });
    expect(refusal(() => bystander.snapshot())).toBe(error);

    await init();
    expect(heard.mock.calls).toHaveLength(round);
    expect(refusal(() => bystander.environment.advance(1))).toBe(error);
    bystander.environment.dispose();

    const env = environment();
    const [job] = env.executeSql("SELECT 6 * 7 AS answer");
    env.runToEnd();
    expect(job.rows()).toEqual([{ answer: 42 }]);
  }
});

test.each([
  ["a constructor", () => TableEnvironment.create({ seed: -1 })],
  ["a function", () => importJob("[")],
])("a trap inside %s is an internal error too", async (_, call) => {
  // The module makes its errors through JavaScript, where a test can put a trap in its way.
  const trap = vi.spyOn(TextDecoder.prototype, "decode").mockImplementationOnce(() => {
    throw new WebAssembly.RuntimeError("unreachable");
  });
  onTestFinished(() => trap.mockRestore());
  expect(refusal(call)).toMatchObject({ code: "internal", message: expect.stringContaining("unreachable") });
  await init();
  expect(refusal(call).code).not.toBe("internal");
});
