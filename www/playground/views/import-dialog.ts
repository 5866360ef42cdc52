import { html } from "lit";
import type { ErrorDetails } from "millrace";
import { detailsOf } from "millrace/overview";
import { importFromCluster } from "../files/intake.js";
import "./copy-button.js";
import { codeBlock, refusal } from "./parts.js";
import { STATE, View } from "./view.js";

const CURL = "curl http://localhost:8081/jobs/JOB_ID";

class ImportDialog extends View {
  static override properties = { error: STATE };

  private error?: ErrorDetails;

  #import(json: string): boolean {
    try {
      importFromCluster(this.app, json);
      this.dispatchEvent(new Event("playground-done", { bubbles: true }));
      return true;
    } catch (error) {
      this.error = detailsOf(error);
      return false;
    }
  }

  protected override render(): unknown {
    const onPaste = (event: ClipboardEvent) =>
      this.#import(event.clipboardData?.getData("text/plain") ?? "") && event.preventDefault();
    return html`
      <p class="muted">Millrace rebuilds a running job from its graph and counters. Then you can see why it is slow, and try
        changes without touching the cluster. What you paste stays in this browser.</p>
      <h3>1. Ask the JobManager about the job</h3>
      <div class="row command">${codeBlock(CURL)}<playground-copy .text=${CURL}></playground-copy></div>
      <p class="muted">The job's id is in its address on Flink's dashboard. The answer of <code>/jobs/JOB_ID/plan</code>, or
        of <code>getExecutionPlan()</code>, gives the graph without figures.</p>
      <h3><label for="cluster-json">2. Paste the answer, or drop it as a file</label></h3>
      <textarea id="cluster-json" rows="6" spellcheck="false" placeholder='{"jid": "…", "name": "…", "vertices": […]}'
        @paste=${onPaste}></textarea>
      ${refusal(this.error)}
      <div class="actions">
        <button class="button primary" @click=${() => this.#import(this.querySelector("textarea")?.value ?? "")}>Import</button>
      </div>`;
  }
}

customElements.define("playground-import", ImportDialog);
