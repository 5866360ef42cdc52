const schema = {
  type: "record",
  name: "trade",
  fields: [
    { name: "ticker", type: "string" },
    { name: "shares", type: "int" },
    { name: "price", type: "double" },
  ],
};

const script = `function transform(trade, emitter) {
  const value = trade.shares * trade.price;
  emitter.emit({ ticker: trade.ticker, value });
}`;

// CDAP's pipeline JSON. An export can be pasted too.
const pipeline = {
  source: {
    name: "Stream",
    properties: { name: "trades" },
  },
  transforms: [
    {
      name: "CSVParser",
      properties: { field: "body", schema },
      errorDatasetName: "rejects",
    },
    { name: "JavaScript", properties: { script } },
  ],
  sinks: [
    {
      name: "Table",
      properties: {
        name: "latest",
        "schema.row.field": "ticker",
      },
    },
  ],
};

const options = { name: "etl", allowScripts: true };
const etl = new ETLRealtime(pipeline, options);
env.deploy(etl).start("ETLWorker");

// Another application feeds the pipeline's stream.
class Market extends AbstractWorker {
  configure() {
    const trades = new Stream("trades", {
      ttl: "1h",
    });
    this.addStream(trades);
  }

  *run(context) {
    for (let n = 1; ; n++) {
      const ticker = ["ACME", "MILL", "OATS"][n % 3];
      const shares = n === 40 ? "n/a" : n % 90;
      const line = `${ticker},${shares},2.5`;
      context.write("trades", line);
      yield context.sleep("50 ms");
    }
  }
}

class Feed extends AbstractApplication {
  configure() {
    this.addWorker(new Market());
  }
}

env.deploy(new Feed()).start("Market");
