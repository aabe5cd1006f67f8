import { PLANES } from "./anatomy.js";
import { $ } from "./dom.js";
import { drawMarks } from "./marks.js";

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** One view's place on the stage, in CSS pixels, and its mapping to and from voxels. */
class Tile {
  constructor(type, [left, top, width, height], views) {
    const { spacing, shape } = views.study.display;
    const extents = shape.map((size, axis) => size * spacing[axis]);
    const [u, v] = PLANES[type].axes;
    // One scale for all views, so that sizes compare.
    const fitted = Math.min(
      width / Math.max(extents[0], extents[1]),
      height / Math.max(extents[1], extents[2]),
    );
    const pixelsPerMm = 0.94 * fitted * views.zoom;
    Object.assign(this, PLANES[type], { type, left, top, width, height, views, pixelsPerMm });
    this.scale = [-pixelsPerMm * spacing[u], -pixelsPerMm * spacing[v]];
  }

  contains([x, y]) {
    return (
      x >= this.left && x < this.left + this.width && y >= this.top && y < this.top + this.height
    );
  }

  pixelOf(voxel) {
    const [u, v] = this.axes;
    return [
      this.left + this.width / 2 + (voxel[u] - this.views.centre[u]) * this.scale[0],
      this.top + this.height / 2 + (voxel[v] - this.views.centre[v]) * this.scale[1],
    ];
  }

  voxelAt([x, y]) {
    const [u, v] = this.axes;
    const voxel = [...this.views.cursor];
    voxel[u] = this.views.centre[u] + (x - this.left - this.width / 2) / this.scale[0];
    voxel[v] = this.views.centre[v] + (y - this.top - this.height / 2) / this.scale[1];
    return voxel;
  }
}

/** NiiVue, showing in each tile just the field of view that the marks above it assume. */
class Slices extends window.niivue.Niivue {
  calculateWidthHeight(_type, _scale, width, height) {
    return [width, height];
  }

  screenFieldOfViewExtendedVox(type) {
    const field = super.screenFieldOfViewExtendedVox(type);
    const tile = this.tiles?.find((tile) => tile.type === type);
    [tile?.width, tile?.height].forEach((pixels, side) => {
      if (!pixels) return;
      const axis = tile.axes[side];
      const middle = tile.views.centre[axis] * tile.views.study.display.spacing[axis];
      field.fovMM[side] = pixels / tile.pixelsPerMm;
      field.mnMM[side] = middle - field.fovMM[side] / 2;
      field.mxMM[side] = middle + field.fovMM[side] / 2;
    });
    return field;
  }
}

/** The three slice views: what they show, and where. */
export class Views {
  styles = { whole_tumour: "outline", tumour_core: "outline", enhancing_tumour: "outline" };
  layers = {};
  tiles = [];
  active = 0;
  #due = new Set();

  async start() {
    this.slices = new Slices({
      interactive: false,
      isResizeCanvas: false,
      isRadiologicalConvention: true,
      sagittalNoseLeft: true,
      isOrientationTextVisible: false,
      crosshairWidth: 0,
      loadingText: "",
      logLevel: "error",
    });
    await this.slices.attachToCanvas($("#scan"), false);
    new ResizeObserver(() => this.redraw()).observe($("#stage"));
  }

  open(study) {
    Object.assign(this, { study, layers: {}, callipers: null, hidden: false, single: false });
    this.#fit();
    this.cursor = this.centre.map(Math.round);
    this.tiles = [];
  }

  async show(sequence) {
    const { study, slices } = this;
    this.wanted = sequence;
    const scan = await study.scan(sequence);
    if (study !== this.study || sequence !== this.wanted || scan === slices.volumes[0]) return;
    this.sequence = sequence;
    slices.volumes = [];
    slices.addVolume(scan);
    this.redraw();
  }

  goTo(voxel) {
    const { shape } = this.study.display;
    const before = this.cursor;
    this.cursor = voxel.map((index, axis) => clamp(Math.round(index), 0, shape[axis] - 1));
    if (this.cursor.some((index, axis) => index !== before[axis])) this.redraw();
  }

  /** Along the active view's leftward (0), upward (1) or through (2) axis. */
  step(direction, voxels) {
    const axis = PLANES[this.active].axes[direction];
    this.goTo(this.cursor.with(axis, this.cursor[axis] + voxels));
  }

  showCallipers(callipers) {
    const [from, to] = callipers.lines[1];
    this.callipers = callipers;
    this.active = PLANES.findIndex((plane) => plane.name === callipers.plane);
    this.goTo(from.map((start, axis) => (start + to[axis]) / 2));
    if (this.zoom > 1) this.centre = [...this.cursor];
    this.redraw();
  }

  /** About the cursor. */
  zoomBy(factor) {
    const zoom = clamp(this.zoom * factor, 0.5, 16);
    this.centre = this.cursor.map((at, axis) => at + ((this.centre[axis] - at) * this.zoom) / zoom);
    this.zoom = zoom;
    this.redraw();
  }

  pan(tile, pixels) {
    for (const side of [0, 1]) this.centre[tile.axes[side]] -= pixels[side] / tile.scale[side];
    this.redraw();
  }

  get window() {
    const { cal_min, cal_max } = this.slices.volumes[0];
    return { level: (cal_min + cal_max) / 2, width: cal_max - cal_min };
  }

  adjustWindow(wider, higher) {
    const width = this.window.width * Math.exp(wider / 300);
    const level = this.window.level + (higher * width) / 400;
    this.#setWindow([level - width / 2, level + width / 2]);
  }

  reset() {
    this.#fit();
    this.#setWindow(this.study.display.windows[this.sequence]);
  }

  toggleSingle() {
    this.single = !this.single;
    this.redraw();
  }

  /** At the next frame: the "marks" alone, the "scan" too, or its "window" as well. */
  redraw(what = "scan") {
    if (!this.#due.size) requestAnimationFrame(() => this.drawNow());
    this.#due.add(what);
  }

  drawNow() {
    const due = this.#due;
    this.#due = new Set();
    if (!due.size || !this.study?.mask || !this.slices.volumes.length) return;
    if (due.has("scan") || due.has("window")) {
      this.#layOut();
      this.slices.scene.crosshairPos = this.cursor.map(
        (index, axis) => (index + 0.5) / this.study.display.shape[axis],
      );
      if (due.has("window")) this.slices.updateGLVolume();
      else this.slices.drawScene();
    }
    drawMarks($("#marks"), this);
  }

  #fit() {
    this.zoom = 1;
    this.centre = this.study.display.shape.map((size) => (size - 1) / 2);
  }

  #setWindow([low, high]) {
    Object.assign(this.slices.volumes[0], { cal_min: low, cal_max: high });
    this.redraw("window");
  }

  #layOut() {
    const { clientWidth: width, clientHeight: height } = $("#stage");
    const size = [width, height].map((pixels) => Math.round(pixels * devicePixelRatio));
    for (const canvas of [$("#scan"), $("#marks")]) {
      if (canvas.width !== size[0] || canvas.height !== size[1])
        [canvas.width, canvas.height] = size;
    }
    const places = this.single
      ? [[this.active, [0, 0, 1, 1]]]
      : PLANES.map((_, type) => [type, [(type % 2) / 2, Math.floor(type / 2) / 2, 0.5, 0.5]]);
    const inPixels = (place) => place.map((share, at) => share * (at % 2 ? height : width));
    this.tiles = places.map(([type, place]) => new Tile(type, inPixels(place), this));
    this.slices.tiles = this.tiles;
    this.slices.customLayout = places.map(([sliceType, position]) => ({ sliceType, position }));
    $("#stage").classList.toggle("single", this.single);
  }
}
