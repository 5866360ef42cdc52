import { detailsOf } from "millrace/overview";

export interface Notice {
  /** A notice replaces another on the same topic. Default: its title. */
  topic?: string;
  tone: "plain" | "caution" | "danger";
  title: string;
  lines?: string[];
  code?: string;
  /** By label. Taking one closes the notice. */
  actions?: Record<string, () => void>;
}

export const sentence = (text: string): string => (/[.!?]$/.test(text) ? text : `${text}.`);

/** What the page has to say that is not about a place in the script. */
export class Notices {
  all: Notice[] = [];
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  add(notice: Notice): void {
    const topic = ({ topic, title }: Notice) => topic ?? title;
    this.all = [...this.all.filter((other) => topic(other) !== topic(notice)), notice];
    this.#onChange();
  }

  refuse(title: string, error: unknown): void {
    const { message, hint, line } = detailsOf(error);
    const lines = [sentence(line ? `Line ${line}: ${message}` : message), hint ?? ""];
    this.add({ tone: "danger", title, lines: [lines.join(" ")] });
  }

  close(notice?: Notice): void {
    this.all = this.all.filter((other) => notice && other !== notice);
    this.#onChange();
  }
}
