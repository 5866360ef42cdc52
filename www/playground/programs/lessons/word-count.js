class Splitter extends AbstractFlowlet {
  process(event, context) {
    for (const word of event.body.split(" ")) {
      context.emit({ word });
    }
  }
}

class Counter extends AbstractFlowlet {
  configure() {
    this.setInstances(3);
    this.setCost("20 ms");
    this.createDataset("words", KeyValueTable);
  }

  process({ word }, context) {
    context.getDataset("words").increment(word);
  }
}

class WordCount extends AbstractFlow {
  configure() {
    this.addFlowlet(new Splitter());
    this.addFlowlet(new Counter());
    this.connectStream("lines", "Splitter");
    // A word always goes to the same counter.
    const byWord = { by: "word" };
    this.connect("Splitter", "Counter", byWord);
  }
}

const VERSE = [
  "rain feeds the race",
  "water turns a wheel",
  "stones grind our grain",
];

class Poet extends AbstractWorker {
  configure() {
    const lines = new Stream("lines", { ttl: "1h" });
    this.addStream(lines);
  }

  *run(context) {
    while (true) {
      for (const line of VERSE) {
        context.write("lines", line);
        yield context.sleep("100 ms");
      }
    }
  }
}

class App extends AbstractApplication {
  configure() {
    this.setName("mill");
    this.addFlow(new WordCount());
    this.addWorker(new Poet());
  }
}

const app = env.deploy(new App());
app.start("WordCount");
app.start("Poet");
