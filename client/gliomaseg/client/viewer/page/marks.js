// All that is drawn over the slices. Outlines follow voxel edges and stay thin at any zoom.

import { CAVITY, LABELS, REGIONS, SEQUENCES } from "./anatomy.js";

const UNCERTAIN_RGB = [204, 121, 167];
const FONT = "12px system-ui, sans-serif";

export function drawMarks(canvas, views) {
  const pen = canvas.getContext("2d");
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  for (const tile of views.tiles) {
    pen.save();
    pen.beginPath();
    pen.rect(tile.left, tile.top, tile.width, tile.height);
    pen.strokeStyle = tile.type === views.active ? "#4a5563" : "#20252b";
    pen.stroke();
    pen.clip();
    if (!views.hidden) {
      drawLayers(pen, tile, views);
      drawCursor(pen, tile, views);
      drawCallipers(pen, tile, views);
    }
    drawCaptions(pen, tile, views);
    pen.restore();
  }
}

function drawLayers(pen, tile, { study, cursor, layers, styles }) {
  const { shape, strides, labels } = study.mask;
  const [u, v, through] = tile.axes;
  const [width, height] = [shape[u], shape[v]];
  const sliceOf = (volume) => {
    const slice = new Uint8Array(width * height);
    const start = cursor[through] * strides[through];
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        slice[row * width + column] = volume[start + column * strides[u] + row * strides[v]];
      }
    }
    return slice;
  };
  const [x, y] = tile.pixelOf([-0.5, -0.5, -0.5]);
  const toScreen = new DOMMatrix([tile.scale[0], 0, 0, tile.scale[1], x, y]);
  const fill = (slice, colours) => {
    const picture = new ImageData(width, height);
    slice.forEach((value, at) => {
      if (value) picture.data.set(colours(value), 4 * at);
    });
    const sheet = new OffscreenCanvas(width, height);
    sheet.getContext("2d").putImageData(picture, 0, 0);
    pen.save();
    pen.setTransform(pen.getTransform().multiply(toScreen));
    pen.imageSmoothingEnabled = false;
    pen.drawImage(sheet, 0, 0);
    pen.restore();
  };
  const outline = (slice, region, dashed) => {
    const path = new Path2D();
    path.addPath(edges(slice, width, height, region.labels, dashed), toScreen);
    pen.strokeStyle = `rgb(${dashed ? region.rgb.map((part) => (part + 255) / 2) : region.rgb})`;
    pen.lineWidth = 1.25;
    pen.lineCap = "square";
    pen.stroke(path);
  };

  if (layers.uncertainty)
    fill(sliceOf(layers.uncertainty), (level) => [...UNCERTAIN_RGB, 0.85 * level]);
  const slice = sliceOf(labels);
  const filled = REGIONS.filter((region) => styles[region.key] === "fill");
  if (filled.length) {
    const innermost = (label) => filled.findLast((region) => region.labels.includes(label));
    const colours = LABELS.map((label) => (innermost(label) ? [...innermost(label).rgb, 115] : []));
    fill(slice, (label) => colours[label]);
  }
  const reference = layers.reference && sliceOf(layers.reference);
  if (styles.whole_tumour !== "off") outline(slice, CAVITY, false);
  for (const region of REGIONS) {
    if (styles[region.key] === "outline") outline(slice, region, false);
    if (reference && styles[region.key] !== "off") outline(reference, region, true);
  }
}

/** The voxel edges between a region and the rest. */
function edges(slice, width, height, labels, dashed) {
  const member = [0, 1, 2, 3].map((label) => labels.includes(label));
  const inside = (column, row) =>
    column >= 0 &&
    column < width &&
    row >= 0 &&
    row < height &&
    member[slice[row * width + column]];
  const path = new Path2D();
  for (let row = 0; row <= height; row++) {
    for (let column = 0; column <= width; column++) {
      // Each edge is a line of its own, so a canvas's dash pattern would restart on every one.
      if (dashed && (row + column) % 2) continue;
      const here = inside(column, row);
      if (here !== inside(column - 1, row)) {
        path.moveTo(column, row);
        path.lineTo(column, row + 1);
      }
      if (here !== inside(column, row - 1)) {
        path.moveTo(column, row);
        path.lineTo(column + 1, row);
      }
    }
  }
  return path;
}

function drawCursor(pen, tile, { cursor, brush }) {
  const [x, y] = tile.pixelOf(cursor);
  pen.beginPath();
  for (const [dx, dy] of [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ]) {
    pen.moveTo(x + 5 * dx, y + 5 * dy);
    pen.lineTo(x + 12 * dx, y + 12 * dy);
  }
  if (brush && tile.contains(brush.at)) {
    const radius = brush.radiusMm * tile.pixelsPerMm;
    pen.moveTo(brush.at[0] + radius, brush.at[1]);
    pen.arc(...brush.at, radius, 0, 2 * Math.PI);
  }
  pen.strokeStyle = "#fffa";
  pen.lineWidth = 1;
  pen.stroke();
}

function drawCallipers(pen, tile, { callipers, cursor }) {
  const through = tile.axes[2];
  if (callipers?.plane !== tile.name) return;
  if (Math.round(callipers.lines[0][0][through]) !== cursor[through]) return;
  callipers.lines.forEach((line, which) => {
    const [from, to] = line.map((end) => tile.pixelOf(end)).sort((a, b) => a[1] - b[1]);
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
    pen.beginPath();
    pen.moveTo(...from);
    pen.lineTo(...to);
    for (const [x, y] of [from, to]) {
      pen.moveTo(x - 4 * dy, y + 4 * dx);
      pen.lineTo(x + 4 * dy, y - 4 * dx);
    }
    for (const [colour, width] of [
      ["#0009", 3],
      ["#fff", 1],
    ]) {
      Object.assign(pen, { strokeStyle: colour, lineWidth: width });
      pen.stroke();
    }
    const text = `${callipers.lengths[which].toFixed(1)} mm`;
    write(pen, text, to[0] + 32 * dx, to[1] + 14 * dy, "center", "#fff");
  });
}

function drawCaptions(pen, tile, views) {
  const { left, top, width, height, letters, axes } = tile;
  const [middleX, middleY] = [left + width / 2, top + height / 2];
  write(pen, letters[0], left + 12, middleY, "center", "#fff");
  write(pen, letters[1], left + width - 12, middleY, "center", "#fff");
  write(pen, letters[2], middleX, top + 12, "center");
  write(pen, letters[3], middleX, top + height - 10, "center");
  const slice = views.study.sliceNumber(axes[2], views.cursor[axes[2]]);
  write(pen, `${SEQUENCES[views.sequence]}, ${tile.name} ${slice}`, left + 8, top + 14, "left");
  if (views.hidden) write(pen, "Overlays hidden", left + width - 8, top + 14, "right", "#e69f00");
  if (tile.type !== views.active) return;
  const digits = views.window.width < 20 ? 2 : 0;
  const text = `W ${views.window.width.toFixed(digits)}  L ${views.window.level.toFixed(digits)}`;
  write(pen, text, left + 8, top + height - 12, "left");
}

function write(pen, text, x, y, textAlign, fillStyle = "#aab3be") {
  Object.assign(pen, { font: FONT, textAlign, textBaseline: "middle", fillStyle });
  Object.assign(pen, { strokeStyle: "#000", lineWidth: 3, lineJoin: "round" });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}
