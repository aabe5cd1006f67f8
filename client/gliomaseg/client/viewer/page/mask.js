import { TISSUE_LABELS } from "./anatomy.js";

const CAVITY_LABEL = TISSUE_LABELS.cavity;
const MOST_UNDOS = 200;
const CRUMB_MM3 = 50; // the BraTS challenge's smallest lesion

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

  /** Paint discs along a line within the tile's slice, as far as the tile shows it. */
  stroke(from, to, tile, radiusMm, label) {
    const [u, v] = tile.axes;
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
          if (this.contains(voxel) && tile.shows(voxel)) this.#set(this.indexOf(voxel), label);
        }
      }
    }
  }

  /** Give these voxels a label, in place of all else that the step has changed so far. */
  preview(indices, label) {
    const { indices: changed, labels } = this.#change;
    for (let at = changed.length - 1; at >= 0; at--) this.labels[changed[at]] = labels[at];
    this.#change = { indices: [], labels: [] };
    for (const index of indices) this.#set(index, label);
  }

  replace(labels) {
    labels.forEach((label, index) => {
      this.#set(index, label);
    });
  }

  /** Clear the 26-connected piece that holds this voxel. A cavity is no part of a lesion. */
  removeLesion(seed) {
    if (!this.contains(seed) || !this.labels[this.indexOf(seed)]) return;
    const isCavity = this.labels[this.indexOf(seed)] === CAVITY_LABEL;
    const belongs = (label) => label && (label === CAVITY_LABEL) === isCavity;
    for (const index of this.#piece(this.indexOf(seed), belongs)) this.#set(index, 0);
  }

  /** Clear the specks that this step has cut off, which would each count as a lesion. */
  sweep() {
    const most = CRUMB_MM3 / this.spacing.reduce((product, side) => product * side);
    const isTumour = (label) => label && label !== CAVITY_LABEL;
    const seen = new Set();
    for (const cleared of this.#change.indices.filter((index) => !isTumour(this.labels[index]))) {
      for (const start of this.#neighbours(cleared)) {
        if (!isTumour(this.labels[start]) || seen.has(start)) continue;
        const piece = this.#piece(start, isTumour, most);
        for (const index of piece) {
          if (piece.size > most) seen.add(index);
          else this.#set(index, 0);
        }
      }
    }
  }

  /** The search ends once it has found more than `most`. */
  #piece(start, belongs, most = Infinity) {
    const found = new Set([start]);
    for (const index of found) {
      if (found.size > most) break;
      for (const next of this.#neighbours(index)) if (belongs(this.labels[next])) found.add(next);
    }
    return found;
  }

  #neighbours(index) {
    const [width, depth, height] = this.shape;
    const x = index % width;
    const y = Math.floor(index / width) % depth;
    const z = Math.floor(index / (width * depth));
    const found = [];
    for (let k = Math.max(z - 1, 0); k <= Math.min(z + 1, height - 1); k++) {
      for (let j = Math.max(y - 1, 0); j <= Math.min(y + 1, depth - 1); j++) {
        for (let i = Math.max(x - 1, 0); i <= Math.min(x + 1, width - 1); i++) {
          found.push(i + width * (j + depth * k));
        }
      }
    }
    return found;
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
    // Backwards, as a step may set a voxel twice; reversed, the record then serves the way back.
    change.labels.reverse();
    change.indices.reverse().forEach((index, at) => {
      [this.labels[index], change.labels[at]] = [change.labels[at], this.labels[index]];
    });
    to.push(change);
    return true;
  }
}
