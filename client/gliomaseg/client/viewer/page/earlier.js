/** An earlier visit. The server lays it on the open study's grid, so one cursor serves both. */
export class Earlier {
  mask = null;
  #scans = {};

  constructor(study) {
    this.study = study;
    Object.assign(this, study.earlier);
  }

  async load(sequence) {
    const fetched = async (name) => (await this.study.call("earlier", { name })).arrayBuffer();
    this.mask ??= new Uint8Array(await fetched("mask"));
    if (sequence in this.windows)
      this.#scans[sequence] ??= new Float32Array(await fetched(sequence));
  }

  scan(sequence) {
    return this.#scans[sequence];
  }
}
