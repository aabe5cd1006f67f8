const MOST_UNDOS = 200;

/** The label map under edit: one byte a voxel in RAS order, x fastest. */
export class Mask {
  #done = [];
  #undone = [];
  #change = { indices: [], labels: [] };

  constructor(labels, { shape, spacing }) {
    Object.assign(this, { labels, shape, spacing, strides: [1, shape[0], shape[0] * shape[1]] });
  }

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  contains(voxel) {
    return voxel.every((index, axis) => index >= 0 && index < this.shape[axis]);
  }

  indexOf([x, y, z]) {
    return x + y * this.strides[1] + z * this.strides[2];
  }

  /** Paint discs along a line within one slice. */
  stroke(from, to, [u, v], radiusMm, label) {
    const steps = Math.ceil(Math.hypot(to[u] - from[u], to[v] - from[v])) || 1;
    const [reachU, reachV] = [u, v].map((axis) => Math.floor(radiusMm / this.spacing[axis]));
    for (let step = 0; step <= steps; step++) {
      const centre = from.map((start, axis) =>
        Math.round(start + ((to[axis] - start) * step) / steps),
      );
      for (let dv = -reachV; dv <= reachV; dv++) {
        for (let du = -reachU; du <= reachU; du++) {
          if (Math.hypot(du * this.spacing[u], dv * this.spacing[v]) > radiusMm) continue;
          const voxel = [...centre];
          voxel[u] += du;
          voxel[v] += dv;
          if (this.contains(voxel)) this.#set(this.indexOf(voxel), label);
        }
      }
    }
  }

  /** Clear the 26-connected piece that holds this voxel. */
  removeLesion(seed) {
    if (!this.contains(seed) || !this.labels[this.indexOf(seed)]) return;
    const [width, depth, height] = this.shape;
    const { indices } = this.#change;
    let next = indices.length;
    this.#set(this.indexOf(seed), 0);
    for (; next < indices.length; next++) {
      const x = indices[next] % width;
      const y = Math.floor(indices[next] / width) % depth;
      const z = Math.floor(indices[next] / (width * depth));
      for (let k = Math.max(z - 1, 0); k <= Math.min(z + 1, height - 1); k++) {
        for (let j = Math.max(y - 1, 0); j <= Math.min(y + 1, depth - 1); j++) {
          for (let i = Math.max(x - 1, 0); i <= Math.min(x + 1, width - 1); i++) {
            this.#set(i + width * (j + depth * k), 0);
          }
        }
      }
    }
  }

  /** End one undoable step, and say whether it changed anything. */
  commit() {
    const { indices, labels } = this.#change;
    if (!indices.length) return false;
    this.#done.push({ indices: Uint32Array.from(indices), labels: Uint8Array.from(labels) });
    this.#done = this.#done.slice(-MOST_UNDOS);
    this.#undone = [];
    this.#change = { indices: [], labels: [] };
    return true;
  }

  undo() {
    this.commit();
    return this.#swap(this.#done, this.#undone);
  }

  redo() {
    this.commit();
    return this.#swap(this.#undone, this.#done);
  }

  #set(index, label) {
    if (this.labels[index] === label) return;
    this.#change.indices.push(index);
    this.#change.labels.push(this.labels[index]);
    this.labels[index] = label;
  }

  #swap(from, to) {
    const change = from.pop();
    if (!change) return false;
    change.indices.forEach((index, at) => {
      [this.labels[index], change.labels[at]] = [change.labels[at], this.labels[index]];
    });
    to.push(change);
    return true;
  }
}
