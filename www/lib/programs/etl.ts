// CDAP's two ETL applications. They use nothing that a user's own application could not.

import { toJson } from "../arguments.js";
import { wasm } from "../bindings.js";
import { MillraceError } from "../error.js";
import { requireLoaded } from "../load.js";
import { AbstractApplication, AbstractMapReduce, AbstractWorker } from "./classes.js";
import type { PluginKind } from "./plugins.js";
import { SCRIPT_PLUGINS } from "./scripts.js";

export interface EtlOptions {
  /** By default the name in the export. */
  name?: string;
  /** Whether the pipeline's own JavaScript may run, with all the rights of the page. Default false. */
  allowScripts?: boolean;
  /** The values of its macros. */
  arguments?: Record<string, string>;
}

interface Stage {
  id: string;
  kind: PluginKind;
  type: string;
  plugin: string;
  properties: Record<string, string>;
  outputSchema: string | null;
  errorDataset: string | null;
}

interface EtlConfig {
  name: string | null;
  isRealtime: boolean;
  instances: number | null;
  stages: Stage[];
  chains: string[][];
}

function readConfig(pipeline: object | string, options: EtlOptions): EtlConfig {
  requireLoaded();
  return JSON.parse(
    wasm.readEtlConfig(typeof pipeline === "string" ? pipeline : toJson(pipeline), toJson(options.arguments)),
  );
}

function declareStages(program: AbstractWorker | AbstractMapReduce, config: EtlConfig, options: EtlOptions): void {
  if (config.instances) program.setInstances(config.instances);
  for (const { id, kind, type, plugin, properties, outputSchema, errorDataset } of config.stages) {
    const Script = kind === "transform" ? SCRIPT_PLUGINS.get(plugin) : undefined;
    if (Script && !options.allowScripts) {
      const hint = "If you trust it, pass `{ allowScripts: true }`.";
      throw new MillraceError({ code: "invalid", message: `The stage ${id} holds JavaScript`, hint });
    }
    const { script, schema } = properties;
    if (!program.usePlugin(kind, Script ?? plugin, id, Script ? { script, schema } : properties)) {
      program.usePlugin(kind, "StandIn", id, { plugin, type, schema: schema || outputSchema });
    }
    program.connectPlugins(id);
    if (errorDataset) program.setErrorDataset(id, errorDataset);
  }
  for (const chain of config.chains) program.connectPlugins(...chain);
}

abstract class EtlApplication extends AbstractApplication {
  constructor(
    readonly pipeline: object | string,
    readonly options: EtlOptions = {},
  ) {
    super();
  }

  /** @internal Names the application, and returns its one program. */
  protected program<T extends AbstractWorker | AbstractMapReduce>(defaultName: string, name: string, program: T): T {
    const config = readConfig(this.pipeline, this.options);
    this.setName(this.options.name ?? config.name ?? defaultName);
    program.configure = () => {
      program.setName(name);
      declareStages(program, config, this.options);
    };
    return program;
  }
}

/** Runs a CDAP pipeline without end, in a Worker named `ETLWorker`. */
export class ETLRealtime extends EtlApplication {
  override configure(): void {
    this.addWorker(this.program("ETLRealtime", "ETLWorker", new (class extends AbstractWorker {})()));
  }
}

/** Runs a CDAP pipeline once for each start, in a MapReduce named `ETLMapReduce`. */
export class ETLBatch extends EtlApplication {
  override configure(): void {
    this.addMapReduce(this.program("ETLBatch", "ETLMapReduce", new (class extends AbstractMapReduce {})()));
  }
}

/** Whichever of the two the pipeline was made for. */
export function etlApplication(pipeline: object | string, options: EtlOptions = {}): ETLRealtime | ETLBatch {
  return new (readConfig(pipeline, options).isRealtime ? ETLRealtime : ETLBatch)(pipeline, options);
}
