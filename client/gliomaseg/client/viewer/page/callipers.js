import { PLANES, transform } from "./anatomy.js";

const GRIP_PIXELS = 8;

/** Lines on one slice, in displayed voxels. The user can move their ends, and add her own. */
export class Callipers {
  constructor(plane, lines, { spacing }) {
    Object.assign(this, { plane, lines, spacing });
  }

  static of(diameters, display) {
    const inVoxels = (ends) => ends.map((end) => transform(display.fromWorld, end));
    const lines = [diameters.longest_ends, diameters.perpendicular_ends].map(inVoxels);
    return new Callipers(diameters.plane, lines, display);
  }

  lengthOf([from, to]) {
    return Math.hypot(...from.map((start, axis) => (to[axis] - start) * this.spacing[axis]));
  }

  liesOn(tile) {
    const through = PLANES[tile.type].axes[2];
    const slice = Math.round(this.lines[0][0][through]);
    return this.plane === tile.name && slice === tile.views.cursor[through];
  }

  /** The end under this pixel, if any, to be changed in place. */
  endAt(tile, [x, y]) {
    const isNear = ([endX, endY]) => Math.hypot(endX - x, endY - y) <= GRIP_PIXELS;
    return this.liesOn(tile) && this.lines.flat().findLast((end) => isNear(tile.pixelOf(end)));
  }
}

/** Begin a new line at this voxel, beside any on the same slice, and give its free end. */
export function beginLine(views, tile, voxel) {
  const earlier = views.callipers?.liesOn(tile) ? views.callipers.lines : [];
  const line = [voxel, [...voxel]];
  views.callipers = new Callipers(tile.name, [...earlier, line], views.study.display);
  return line[1];
}
