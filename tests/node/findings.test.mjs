// Each finding has a scenario that raises it, a near one that must not, and a fix that clears it.
import { describe, expect, test } from "vitest";
import { applyFix, codes, diagnose, find } from "./diagnosis.mjs";
import { environment, sink, source, submit } from "./support.mjs";

const UNCHAINED = { "pipeline.operator-chaining.enabled": false };
const step = (name, input, fields) => ({ name, kind: "transform", inputs: [input], ...fields });

describe("bottleneck", () => {
  const job = (cost, config = UNCHAINED) =>
    submit(
      [
        source({ rate: 1000, recordBytes: 1000 }),
        step("a", "in", { cost: "0.1 ms" }),
        step("b", "a", { cost: "0.2 ms" }),
        step("c", "b", { cost }),
        sink({ inputs: ["c"] }),
      ],
      config,
    );

  test("is the slow task, never those that wait for it", async () => {
    const slow = job("2.5 ms");
    const findings = diagnose(slow);
    expect(findings).toMatchObject([{ code: "bottleneck", severity: "warning", vertex: 3 }]);
    expect(findings[0].message).toMatch(/^c is the bottleneck.*2\.5 ms a record\. b is backpressured/);
    const { before, after, parallelism } = await applyFix(slow, "bottleneck");
    expect(parallelism).toEqual({ 3: 3 });
    expect([before.recordsPerSecond, after.recordsPerSecond].map((rate) => Math.round(rate / 100))).toEqual([4, 10]);
  });

  test("behind a FORWARD edge, is given a multiple of its producers", async () => {
    const slow = job("6 ms", { ...UNCHAINED, "parallelism.default": 4 });
    diagnose(slow, "30 s");
    const fix = await applyFix(slow, "bottleneck");
    expect(fix.parallelism).toEqual({ 3: 8 });
    const { message } = find(diagnose(slow.fork(fix)), "chain-broken");
    expect(message).toBe("c starts a task of its own. The parallelism changes from 4 at b to 8 at c.");
  });

  test("names the slow operator that a chain hides", () => {
    expect(diagnose(job("2.5 ms", {}))).toMatchObject([{ code: "bottleneck", subject: "c", vertex: 0 }]);
  });

  test("is not a task that is busy but keeps up", () => {
    expect(diagnose(job("0.9 ms"))).toEqual([]);
  });

  test("does not flicker", () => {
    const slow = job("1.1 ms");
    const seen = Array.from({ length: 240 }, () => codes(diagnose(slow, "250 ms")).join());
    expect(seen.filter((now, index) => now !== seen[index - 1])).toEqual(["", "bottleneck"]);
  });

  test("loses its fix when a knob is turned", async () => {
    const slow = job("2.5 ms");
    diagnose(slow);
    await slow.findFixes();
    expect(slow.diagnose()[0].fix).toBeDefined();
    slow.setCost("c", "5 ms");
    expect(slow.diagnose()[0].fix).toBeUndefined();
    expect((await applyFix(slow, "bottleneck")).parallelism[3]).toBeGreaterThanOrEqual(6);
  });
});

describe("skew", () => {
  const job = (keys, cost = "3 ms") =>
    submit([source({ rate: 1000, keys }), sink({ cost, parallelism: 4, inputs: [{ from: "in", partition: "hash" }] })]);

  test("names a hot key and its share", () => {
    expect(find(diagnose(job({ count: 100, skew: 2.7 })), "skew").message).toMatch(/key 0 carries (7[6-9]|8[0-2])%/);
  });

  test("tells too few keys apart", () => {
    expect(find(diagnose(job({ count: 2 })), "skew").message).toMatch(/too few keys: 2 for 4 subtasks/);
  });

  test("tells key groups that collide apart, and deals them afresh", async () => {
    const colliding = job({ count: 4 });
    expect(find(diagnose(colliding), "skew").message).toMatch(/key groups collide/);
    expect((await applyFix(colliding, "skew")).config).toHaveProperty(["pipeline.max-parallelism"]);
  });

  test("is not found among many even keys", () => {
    expect(diagnose(job({ count: 10_000 }))).toEqual([]);
  });
});

describe("watermark-stalled", () => {
  const job = (watermarks, parallelism = 1) =>
    submit([source({ rate: 100, watermarks, parallelism }), sink({ inputs: [{ from: "in", partition: "hash" }] })]);

  test.each([
    ["an empty partition", job.bind(null, { splits: 3, idleSplits: 1 }), /partition 2 of Source: in gets no records/],
    ["a subtask without a partition", job.bind(null, { splits: 2 }, 3), /subtask 2 of Source: in gets no records/],
  ])("names %s", async (_, start, message) => {
    const stalled = start();
    expect(diagnose(stalled)[0]).toMatchObject({ severity: "error", message: expect.stringMatching(message) });
    expect((await applyFix(stalled, "watermark-stalled")).config).toEqual({ "table.exec.source.idle-timeout": "5 s" });
  });

  test("is not found when all partitions have records", () => {
    expect(diagnose(job({ splits: 3 }))).toEqual([]);
  });
});

describe("checkpoint-expired", () => {
  const job = (cost) =>
    submit([source({ rate: 1000 }), sink({ cost })], {
      ...UNCHAINED,
      "execution.checkpointing.interval": "5 s",
      "execution.checkpointing.timeout": "10 s",
      "execution.checkpointing.tolerable-failed-checkpoints": 100,
    });

  test("says where the barrier waited", async () => {
    const slow = job("100 ms");
    const [worst] = diagnose(slow, "40 s");
    expect(worst).toMatchObject({ code: "checkpoint-expired", severity: "error", vertex: 1 });
    expect(worst.message).toMatch(/waiting to get into out: Writer/);
    const { before, after } = await applyFix(slow, "checkpoint-expired");
    expect(after.completedCheckpoints).toBeGreaterThan(before.completedCheckpoints);
  });

  test("is not found under backpressure that checkpoints get through", () => {
    expect(codes(diagnose(job("1.2 ms"), "40 s"))).toEqual(["bottleneck"]);
  });
});

describe("sink-not-committing", () => {
  const job = (fields, config) => submit([source({ rate: 100, ...fields }), sink({ committer: true })], config);

  test("is found on endless input without checkpoints", async () => {
    const silent = job();
    expect(diagnose(silent)).toMatchObject([{ code: "sink-not-committing", severity: "error" }]);
    const { before, after } = await applyFix(silent, "sink-not-committing");
    expect([before.visibleRecords, after.visibleRecords > 0]).toEqual([0, true]);
  });

  test("is not found if the input will end, or a checkpoint will come", () => {
    expect(diagnose(job({ records: 1e6 }))).toEqual([]);
    expect(diagnose(job({}, { "execution.checkpointing.interval": "10 min" }))).toEqual([]);
  });
});

describe("metrics-not-reported", () => {
  const SCRIPT = `
    CREATE TABLE clicks (id INT) WITH ('connector' = 'datagen', 'rows-per-second' = '100');
    CREATE TABLE gone (id INT) WITH ('connector' = 'print');
    INSERT INTO gone SELECT id FROM clicks`;

  test("explains each 0 of the view that is asked for", () => {
    const [job] = environment().executeSql(SCRIPT);
    expect(diagnose(job, "5 s", { metrics: "flink-2" })).toMatchObject([
      {
        code: "metrics-not-reported",
        severity: "info",
        message: expect.stringMatching(/500 records.*read from clicks/),
      },
      { code: "metrics-not-reported", message: expect.stringMatching(/written to gone/) },
    ]);
    expect(job.diagnose()).toEqual([]);
  });
});

describe("chain-broken", () => {
  const job = (fields) => submit([source({ rate: 100 }), sink(fields)]);

  test("explains the REBALANCE after a change of parallelism", () => {
    expect(diagnose(job({ parallelism: 2 }))).toMatchObject([
      { code: "chain-broken", severity: "info", vertex: 1, message: expect.stringMatching(/REBALANCE/) },
    ]);
  });

  test("is silent about a sink that can have only one subtask", () => {
    const job = submit([source({ rate: 100, parallelism: 2 }), sink({ parallelism: 1, maxParallelism: 1 })]);
    expect(diagnose(job)).toEqual([]);
  });

  test("is silent about a shuffle that was asked for", () => {
    expect(diagnose(job({ parallelism: 2, inputs: [{ from: "in", partition: "rebalance" }] }))).toEqual([]);
  });
});

describe("options", () => {
  const job = (config) => submit([source({ rate: 100 }), sink()], config);

  test("an unknown one gets the nearest real key", async () => {
    const misspelled = job({ "checkpointing.interval": "1s" });
    expect(codes(misspelled.diagnose())).toEqual(["unknown-option"]);
    const { config, after } = await applyFix(misspelled, "unknown-option");
    expect(config).toEqual({ "checkpointing.interval": null, "execution.checkpointing.interval": "1s" });
    expect(after.completedCheckpoints).toBeGreaterThan(0);
  });

  test("one that another cancels is named", () => {
    const unaligned = { "execution.checkpointing.unaligned.enabled": true };
    expect(job(unaligned).diagnose()).toMatchObject([{ code: "option-cancelled", subject: Object.keys(unaligned)[0] }]);
    expect(job({ ...unaligned, "execution.checkpointing.interval": "1 s" }).diagnose()).toEqual([]);
  });

  test("one that only a cluster needs is not", () => {
    expect(job({ "jobmanager.rpc.port": 6123 }).diagnose()).toEqual([]);
  });
});

describe("state-growing", () => {
  const job = (count) =>
    submit([
      source({ rate: 1000, keys: { count } }),
      step("profile", { from: "in", partition: "hash" }, { stateBytes: 100 }),
      sink({ inputs: ["profile"] }),
    ]);

  test("is found while new keys keep coming", () => {
    expect(diagnose(job(1_000_000), "40 s")).toMatchObject([{ code: "state-growing", subject: "profile" }]);
  });

  test("is not found once all keys have been seen", () => {
    expect(diagnose(job(1000), "40 s")).toEqual([]);
  });
});

test("a job that has failed says so, and no longer has a bottleneck", () => {
  const job = submit([source({ rate: 1000 }), sink({ cost: "5 ms" })]);
  expect(codes(diagnose(job))).toEqual(["bottleneck"]);
  job.fail();
  expect(diagnose(job)).toMatchObject([{ code: "job-failed", message: expect.stringContaining("does not restart") }]);
});

test("a parallelism override that names no task is pointed out", () => {
  const findings = (id) =>
    submit([source({ rate: 1 }), sink()], { "pipeline.jobvertex-parallelism-overrides": `${id}:2` }).diagnose();
  expect(findings("cbc357ccb763df2852fee8c4fc7d55f2")).toEqual([]);
  expect(codes(findings("0a448493b4782967b150582570326227"))).toEqual(["option-cancelled"]);
});
