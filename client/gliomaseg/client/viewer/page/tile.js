import { PLANES } from "./anatomy.js";

/** One view's place on the stage, in CSS pixels, and its mapping to and from voxels. */
export class Tile {
  constructor(type, sequence, [left, top, width, height], views) {
    const { spacing, shape } = views.study.display;
    const extents = shape.map((size, axis) => size * spacing[axis]);
    const [u, v] = PLANES[type].axes;
    // One scale for all views, so that sizes compare.
    const fitted = Math.min(
      width / Math.max(extents[0], extents[1]),
      height / Math.max(extents[1], extents[2]),
    );
    const pixelsPerMm = 0.94 * fitted * views.zoom;
    Object.assign(this, PLANES[type], { type, sequence, left, top, width, height });
    Object.assign(this, { views, pixelsPerMm });
    this.scale = [-pixelsPerMm * spacing[u], -pixelsPerMm * spacing[v]];
    this.size = [shape[u], shape[v]];
  }

  contains([x, y]) {
    return (
      x >= this.left && x < this.left + this.width && y >= this.top && y < this.top + this.height
    );
  }

  shows(voxel) {
    return this.contains(this.pixelOf(voxel));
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

  /** From a slice's columns and rows. */
  get toScreen() {
    return new DOMMatrix([this.scale[0], 0, 0, this.scale[1], ...this.pixelOf([-0.5, -0.5, -0.5])]);
  }

  /** The volume's values on the cursor's slice, row by row. */
  sliceOf(volume) {
    const { strides } = this.views.study.mask;
    const [u, v, through] = this.axes;
    const [width, height] = this.size;
    const slice = new volume.constructor(width * height);
    const start = this.views.cursor[through] * strides[through];
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        slice[row * width + column] = volume[start + column * strides[u] + row * strides[v]];
      }
    }
    return slice;
  }

  /** Draw a picture that has a pixel for each voxel of the slice. */
  paint(pen, picture, { smooth }) {
    const sheet = new OffscreenCanvas(...this.size);
    sheet.getContext("2d").putImageData(picture, 0, 0);
    pen.save();
    pen.setTransform(pen.getTransform().multiply(this.toScreen));
    pen.imageSmoothingEnabled = smooth;
    pen.drawImage(sheet, 0, 0);
    pen.restore();
  }
}

/** Clear the canvas, and call `draw` with a pen that is confined to each tile in turn. */
export function drawTiles(canvas, tiles, draw) {
  const pen = canvas.getContext("2d");
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  for (const tile of tiles) {
    pen.save();
    pen.beginPath();
    pen.rect(tile.left, tile.top, tile.width, tile.height);
    pen.clip();
    draw(pen, tile);
    pen.restore();
  }
}
