import { TISSUE_LABELS } from "./anatomy.js";
import { $, press, toast } from "./dom.js";

const PAINTING = ["brush", "erase"];
const GRADED = ["reach", "threshold", "grow"]; // dragging sets their strength
const HINTS = {
  reach: "Press inside the error, and drag to set how far the change reaches.",
  threshold: "Press inside a region, and drag to take more of it by brightness.",
  grow: "Press on the tissue, and drag to take more that looks like it.",
  watershed: "Scribble inside the tissue. Where it leaks, choose Healthy and scribble outside.",
  brush: "Draw on a few slices, then Fill between.",
  ruler: "Drag to measure. The ends of any callipers can be moved.",
};

/** The chosen tool, and what it does to a study's mask. `onEdit` follows each whole step. */
export class Editor {
  tissue = "oedema";
  radiusMm = 3;
  strength = 127;
  waiting = false; // for the server's proposal
  #gesture = null; // the latest, while it is the last thing done and so can be adjusted
  #drawn = { voxels: [] }; // where the brush has been, in one view and with one tissue

  constructor(views, onEdit) {
    Object.assign(this, { views, onEdit, study: views.study });
    this.choose("move");
  }

  get mask() {
    return this.study.mask;
  }

  get painting() {
    return PAINTING.includes(this.tool);
  }

  get graded() {
    return GRADED.includes(this.tool);
  }

  choose(tool) {
    this.tool = tool;
    this.#forgetGesture();
    this.views.brush = null;
    this.#showControls();
  }

  chooseTissue(tissue) {
    this.tissue = tissue;
    const goesOn = this.tool === "watershed" && ["healthy", this.#gesture?.tissue].includes(tissue);
    if (!goesOn) this.#forgetGesture();
    this.#showControls();
  }

  setRadius(millimetres) {
    this.radiusMm = Math.min(Math.max(millimetres, 0.5), 15);
    if (this.views.brush) this.views.brush.radiusMm = this.radiusMm;
    this.#showControls();
  }

  setStrength(strength) {
    this.strength = Math.min(Math.max(Math.round(strength), 0), 254);
    this.#preview();
    this.#showControls();
  }

  /** The size of the brush, or the strength of the last gesture. */
  nudge(steps) {
    if (!this.graded) return this.setRadius(this.radiusMm + steps / 2);
    this.setStrength(this.strength + 8 * steps);
    this.finish();
  }

  stroke(from, to, tile) {
    const label = this.tool === "brush" ? TISSUE_LABELS[this.tissue] : 0;
    this.mask.stroke(from, to, tile, this.radiusMm, label);
    const key = `${this.tissue} ${tile.name}`;
    if (this.tool === "brush") {
      if (this.#drawn.key !== key) this.#drawn = { key, axis: tile.axes[2], voxels: [] };
      if (this.mask.contains(to.map(Math.round))) this.#drawn.voxels.push(to.map(Math.round));
    }
    this.#reveal();
  }

  removeLesion(voxel) {
    this.#forgetGesture();
    this.mask.removeLesion(voxel.map(Math.round));
    this.#reveal();
    this.finish();
  }

  /** Ask what a graded tool would do here. The preview follows `setStrength`. */
  async begin(voxel, sequence) {
    this.#forgetGesture();
    await this.#propose({ tool: this.tool, tissue: this.tissue, points: [voxel], sequence });
  }

  scribble(from, to) {
    const inside = !this.#gesture || this.#gesture.tissue === this.tissue;
    const steps = Math.ceil(Math.hypot(...from.map((start, axis) => to[axis] - start))) || 1;
    for (let step = 1; step <= steps; step++) {
      const along = from.map((start, axis) => start + ((to[axis] - start) * step) / steps);
      const voxel = along.map(Math.round);
      if (this.mask.contains(voxel)) this.views.scribbles.push({ voxel, inside });
    }
    this.#reveal();
  }

  /** Run the watershed from all scribbles so far, in place of its earlier result. */
  async flood(sequence) {
    const tissue = this.#gesture?.tissue ?? this.tissue;
    const where = (side) => this.views.scribbles.filter((one) => one.inside === side);
    const [points, outside] = [true, false].map((side) => where(side).map((one) => one.voxel));
    if (!points.length) return;
    if (this.#gesture?.committed && this.mask.undo()) this.onEdit();
    await this.#propose({ tool: "watershed", tissue, points, outside, sequence });
    this.finish();
  }

  async fillBetween() {
    const { voxels: points, axis, key } = this.#drawn;
    if (!points.length || !key.startsWith(this.tissue) || this.tissue === "healthy")
      return toast("Draw the tissue with the brush on two or more slices first.");
    await this.#propose({ tool: "interpolate", tissue: this.tissue, points, axis });
    this.finish();
    this.#drawn = { voxels: [] };
    this.#forgetGesture();
  }

  async applyAtCursor() {
    const { cursor, tiles, active, sequence } = this.views;
    if (this.waiting) return;
    if (this.tool === "remove") return this.removeLesion(cursor);
    if (this.graded) await this.begin(cursor, sequence);
    const tile = tiles.find(({ type }) => type === active);
    if (this.painting) this.stroke(cursor, cursor, tile);
    this.finish();
  }

  async restoreModel() {
    const labels = await this.study.voxels("model_mask");
    this.#forgetGesture();
    this.mask.replace(labels);
    if (this.mask.commit()) this.onEdit();
  }

  undo() {
    if (this.waiting) return;
    this.#forgetGesture();
    if (this.mask.undo()) this.onEdit();
  }

  redo() {
    if (this.waiting) return;
    this.#forgetGesture();
    if (this.mask.redo()) this.onEdit();
  }

  /** End the step, which becomes one to undo. */
  finish() {
    const gesture = this.#gesture;
    if (gesture?.committed) return;
    this.mask.sweep();
    const changed = this.mask.commit();
    if (changed || gesture?.takenBack) this.onEdit();
    if (gesture) Object.assign(gesture, { committed: changed, takenBack: false });
  }

  async #propose(request) {
    this.waiting = true;
    $("#stage").ariaBusy = true;
    try {
      this.#gesture = { tissue: request.tissue, proposal: await this.study.propose(request) };
      this.#preview();
    } finally {
      this.waiting = false;
      $("#stage").ariaBusy = false;
    }
  }

  #preview() {
    const gesture = this.#gesture;
    if (!gesture) return;
    if (gesture.committed)
      Object.assign(gesture, { committed: false, takenBack: this.mask.undo() });
    this.mask.preview(gesture.proposal.indicesAt(this.strength), TISSUE_LABELS[gesture.tissue]);
    this.#reveal();
  }

  #forgetGesture() {
    if (this.#gesture) this.finish();
    this.#gesture = null;
    this.views.scribbles = [];
    this.views.redraw("marks");
  }

  /** Nothing is edited unseen. */
  #reveal() {
    this.views.hidden = false;
    this.views.redraw("marks");
  }

  #showControls() {
    press("#tools", this.tool);
    press("#tissues", this.tissue);
    $("#tissues").hidden = !(this.graded || ["brush", "watershed"].includes(this.tool));
    $("#size").hidden = !this.painting;
    $("#fill-between").hidden = this.tool !== "brush";
    $("#force").hidden = !this.graded;
    $("#radius").value = this.radiusMm;
    $("#diameter").textContent = `${2 * this.radiusMm} mm`;
    $("#strength").value = this.strength;
    $("#tool-hint").textContent = HINTS[this.tool] ?? "";
    this.views.redraw("marks");
  }
}
