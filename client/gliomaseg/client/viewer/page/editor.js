import { PLANES } from "./anatomy.js";
import { $, press } from "./dom.js";

/** The chosen tool, and what it does to the mask. `onEdit` is called after each whole step. */
export class Editor {
  constructor(views, onEdit) {
    Object.assign(this, { views, onEdit });
    $("#tools").onclick = ({ target }) => target.value && this.choose(target.value);
    $("#undo").onclick = () => this.mask.undo() && onEdit();
    $("#redo").onclick = () => this.mask.redo() && onEdit();
    this.choose("move");
  }

  get mask() {
    return this.views.study.mask;
  }

  get painting() {
    return this.tool === "brush" || this.tool === "erase";
  }

  get radiusMm() {
    return $("#radius").valueAsNumber;
  }

  choose(tool) {
    this.tool = tool;
    press("#tools", tool);
    $("#label").hidden = tool !== "brush";
    $("#radius").hidden = !this.painting;
    this.views.brush = null;
    this.views.redraw("marks");
  }

  resize(steps) {
    $("#radius").stepUp(steps);
    if (this.views.brush) this.views.brush.radiusMm = this.radiusMm;
    this.views.redraw("marks");
  }

  apply(tool, from, to, axes) {
    if (tool === "remove") this.mask.removeLesion(from.map(Math.round));
    else this.mask.stroke(from, to, axes, this.radiusMm, tool === "brush" ? +$("#label").value : 0);
    this.views.hidden = false; // nothing is edited unseen
    this.views.redraw("marks");
  }

  applyAtCursor() {
    const { cursor, active } = this.views;
    if (!this.painting && this.tool !== "remove") return;
    this.apply(this.tool, cursor, cursor, PLANES[active].axes);
    this.finish();
  }

  finish() {
    if (this.mask.commit()) this.onEdit();
  }
}
