import { transform } from "./anatomy.js";
import { request } from "./api.js";
import { Mask } from "./mask.js";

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

  async image(query) {
    const content = await (await this.call("scan", query)).arrayBuffer();
    return window.niivue.NVImage.new(content, "scan.nii", "gray");
  }

  async scan(sequence) {
    if (!this.#scans.has(sequence)) this.#scans.set(sequence, await this.image({ sequence }));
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

  /** Queued with the edits, so that none can pass for saved. */
  save() {
    this.#sending = this.sync().then(async () => {
      const { folder } = await (await this.call("save", {}, "")).json();
      this.unsaved = false;
      return folder;
    });
    return this.#sending;
  }

  /** Settles the flags about the mask as it stands. */
  accept() {
    this.#sending = this.sync().then(async () => {
      Object.assign(this, await (await this.call("accept", {}, "")).json());
    });
    return this.#sending;
  }

  /** Callipers in displayed voxels, from a report's diameters. */
  callipers(diameters) {
    const inVoxels = (ends) => ends.map((end) => transform(this.display.fromWorld, end));
    return {
      plane: diameters.plane,
      lines: [diameters.longest_ends, diameters.perpendicular_ends].map(inVoxels),
      lengths: [diameters.longest_mm, diameters.perpendicular_mm],
    };
  }

  /** The index that the mask's own file, and so the report, gives a displayed slice. */
  sliceNumber(axis, index) {
    const row = this.display.fromMask[axis];
    return Math.round((index - row[3]) / (row[0] + row[1] + row[2]));
  }
}
