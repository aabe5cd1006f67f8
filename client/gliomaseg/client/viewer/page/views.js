import { PLANES, SEQUENCES } from "./anatomy.js";
import { $, press } from "./dom.js";
import { Earlier } from "./earlier.js";
import { drawMarks } from "./marks.js";
import { drawTiles, Tile } from "./tile.js";

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const quarter = (at) => [(at % 2) / 2, Math.floor(at / 2) / 2, 0.5, 0.5];

/** A study's slice views: what they show, and where. */
export class Views {
  styles = { whole_tumour: "outline", tumour_core: "outline", enhancing_tumour: "outline" };
  layers = {};
  layout = "planes";
  tiles = [];
  active = 0;
  hidden = false;
  callipers = null;
  brush = null;
  scribbles = [];
  #scans = {};
  #due = new Set();
  #closed = false;

  constructor(study) {
    this.study = study;
    this.windows = structuredClone(study.display.windows);
    this.earlier = study.earlier && new Earlier(study);
    this.#fit();
    this.cursor = this.centre.map(Math.round);
  }

  close() {
    this.#closed = true;
  }

  async show(sequence) {
    this.sequence = sequence;
    await this.#load([sequence]);
  }

  /** "planes", one "single" view, or the "sequences" or the "dates" side by side. */
  async setLayout(layout) {
    this.layout = layout;
    await this.#load(layout === "sequences" ? Object.keys(this.study.report.sequences) : []);
  }

  toggleLayout(layout) {
    return this.setLayout(this.layout === layout ? "planes" : layout);
  }

  goTo(voxel) {
    const { shape } = this.study.display;
    const before = this.cursor;
    this.cursor = voxel.map((index, axis) => clamp(Math.round(index), 0, shape[axis] - 1));
    if (this.cursor.every((index, axis) => index === before[axis])) return;
    this.#keepCursorInView();
  }

  /** Along the active view's leftward (0), upward (1) or through (2) axis. */
  step(direction, voxels) {
    const axis = PLANES[this.active].axes[direction];
    this.goTo(this.cursor.with(axis, this.cursor[axis] + voxels));
  }

  showCallipers(callipers) {
    const ends = callipers.lines.flat();
    this.callipers = callipers;
    this.active = PLANES.findIndex((plane) => plane.name === callipers.plane);
    this.goTo(ends[2].map((start, axis) => (start + ends[3][axis]) / 2));
    this.#layOut();
    const tile = this.tiles.find(({ type }) => type === this.active);
    if (!ends.every((end) => tile.shows(end))) this.#fit();
    this.redraw();
  }

  /** About the cursor. */
  zoomBy(factor) {
    const zoom = clamp(this.zoom * factor, 0.5, 16);
    this.centre = this.cursor.map((at, axis) => at + ((this.centre[axis] - at) * this.zoom) / zoom);
    this.zoom = zoom;
    this.#keepCursorInView();
  }

  pan(pixels, tile = this.tiles.find(({ type }) => type === this.active)) {
    for (const side of [0, 1]) this.centre[tile.axes[side]] -= pixels[side] / tile.scale[side];
    this.redraw();
  }

  windowOf(sequence, visit = this) {
    const [low, high] = visit.windows[sequence];
    return { level: (low + high) / 2, width: high - low };
  }

  adjustWindow(wider, higher, sequence = this.sequence, visit = this) {
    if (!(sequence in visit.windows)) return;
    const width = this.windowOf(sequence, visit).width * Math.exp(wider / 300);
    const level = this.windowOf(sequence, visit).level + (higher * width) / 400;
    visit.windows[sequence] = [level - width / 2, level + width / 2];
    this.redraw();
  }

  reset() {
    this.#fit();
    this.windows = structuredClone(this.study.display.windows);
    this.redraw();
  }

  /** At the next frame: the "marks" alone, or the "scan" too. */
  redraw(what = "scan") {
    if (!this.#due.size) requestAnimationFrame(() => this.drawNow());
    this.#due.add(what);
  }

  drawNow() {
    const due = this.#due;
    this.#due = new Set();
    if (!due.size || this.#closed || !this.study.mask) return;
    if (due.has("scan")) {
      this.#layOut();
      drawTiles($("#scan"), this.tiles, (pen, tile) => this.#drawScan(pen, tile));
      press("#sequences", this.sequence);
      press("#layouts", this.layout);
    }
    drawMarks($("#marks"), this);
  }

  async #load(sequences) {
    const load = async (sequence) => {
      this.#scans[sequence] = await this.study.scan(sequence);
    };
    await Promise.all(sequences.map(load));
    if (this.layout === "dates") await this.earlier.load(this.sequence);
    this.redraw();
  }

  #drawScan(pen, tile) {
    const scan = tile.earlier ? tile.earlier.scan(tile.sequence) : this.#scans[tile.sequence];
    if (!scan) return;
    const [low, high] = (tile.earlier ?? this).windows[tile.sequence];
    const picture = new ImageData(...tile.size);
    const data = picture.data.fill(255);
    tile.sliceOf(scan).forEach((value, at) => {
      data[4 * at] = data[4 * at + 1] = data[4 * at + 2] = (255 * (value - low)) / (high - low);
    });
    tile.paint(pen, picture, { smooth: true });
  }

  #keepCursorInView() {
    this.#layOut();
    for (const tile of this.tiles) {
      const [x, y] = tile.pixelOf(this.cursor);
      const inside = (at, start, length) => clamp(at, start + 1, start + length - 1) - at;
      this.pan([inside(x, tile.left, tile.width), inside(y, tile.top, tile.height)], tile);
    }
  }

  #fit() {
    this.zoom = 1;
    this.centre = this.study.display.shape.map((size) => (size - 1) / 2);
  }

  #layOut() {
    const { clientWidth: width, clientHeight: height } = $("#stage");
    const size = [width, height].map((pixels) => Math.round(pixels * devicePixelRatio));
    for (const canvas of [$("#scan"), $("#marks")]) {
      if (canvas.width !== size[0] || canvas.height !== size[1])
        [canvas.width, canvas.height] = size;
    }
    const places = {
      planes: PLANES.map((_, type) => [type, this.sequence, quarter(type)]),
      single: [[this.active, this.sequence, [0, 0, 1, 1]]],
      dates: [0, 0.5].map((left) => [this.active, this.sequence, [left, 0, 0.5, 1]]),
      sequences: Object.keys(SEQUENCES)
        .map((sequence, at) => [this.active, sequence, quarter(at)])
        .filter(([, sequence]) => sequence in this.study.report.sequences),
    }[this.layout];
    const inPixels = (place) => place.map((share, at) => share * (at % 2 ? height : width));
    this.tiles = places.map(([type, scan, place]) => new Tile(type, scan, inPixels(place), this));
    if (this.layout === "dates") this.tiles[0].earlier = this.earlier;
    $("#stage").dataset.layout = this.layout;
  }
}
