import { request } from "./api.js";
import { Mask } from "./mask.js";
import { Proposal } from "./proposal.js";

const ARRAYS = { uint8: Uint8Array, int16: Int16Array, uint16: Uint16Array, float32: Float32Array };

/** The open study, kept in step with the server's copy. */
export class Study {
  #scans = new Map();
  #sending = Promise.resolve();
  #edits = 0;
  #editsSent = 0;

  constructor(description) {
    Object.assign(this, description);
  }

  /** Whether leaving now would lose work. */
  get dirty() {
    return this.unsaved || this.measuring;
  }

  get measuring() {
    return this.#edits !== this.#editsSent;
  }

  call(route, query = {}, body = undefined) {
    return request(route, { study: this.id, revision: this.revision, ...query }, body);
  }

  async voxels(route) {
    return new Uint8Array(await (await this.call(route)).arrayBuffer());
  }

  async loadMask() {
    this.mask = new Mask(await this.voxels("mask"), this.display);
  }

  scan(sequence) {
    const load = async () => {
      const content = await (await this.call("scan", { sequence })).arrayBuffer();
      return new ARRAYS[this.display.types[sequence]](content);
    };
    if (!this.#scans.has(sequence)) this.#scans.set(sequence, load());
    return this.#scans.get(sequence);
  }

  noteEdit() {
    this.#edits++;
  }

  /** Resolves once the server has measured every edit so far. Quick edits share one request. */
  sync() {
    const send = async () => {
      const edits = this.#edits;
      if (edits === this.#editsSent) return;
      const response = await this.call("mask", {}, new Blob([this.mask.labels]));
      Object.assign(this, await response.json());
      this.#editsSent = edits;
    };
    this.#sending = this.#sending.then(send, send);
    return this.#sending;
  }

  /** Queued with the edits, so that it acts on the mask as it is shown. */
  #afterEdits(action) {
    this.#sending = this.sync().then(action);
    return this.#sending;
  }

  /** `decision` is "accept" or "exclude", for a case of the worklist. */
  save(decision = "") {
    return this.#afterEdits(async () => {
      const saved = await (await this.call("save", { decision }, "")).json();
      this.unsaved = false;
      return saved;
    });
  }

  /** Accept the mask, or set or remove the reference. */
  change(route, query = {}, body = "") {
    return this.#afterEdits(async () => {
      Object.assign(this, await (await this.call(route, query, body)).json());
    });
  }

  propose(gesture) {
    return this.#afterEdits(async () => {
      const response = await this.call("propose", {}, JSON.stringify(gesture));
      const levels = new Uint8Array(await response.arrayBuffer());
      return new Proposal(levels, JSON.parse(response.headers.get("X-Box")), this.mask);
    });
  }

  /** The number that the report gives a displayed slice. */
  sliceNumber(axis, index) {
    const row = this.display.fromMask[axis];
    const inFile = Math.round((index - row[3]) / (row[0] + row[1] + row[2]));
    return this.numberOf(row.findIndex(Boolean), inFile);
  }

  /** Of a slice along an axis of the mask's own file. */
  numberOf(axis, index) {
    return (axis === 2 ? this.report.slice_numbers?.[index] : undefined) ?? index + 1;
  }
}
