// All that is drawn over the slices. Outlines follow voxel edges and stay thin at any zoom.

import { CAVITY, LABELS, REGIONS, SCANS } from "./anatomy.js";
import { drawTiles } from "./tile.js";

const UNCERTAIN_RGB = [204, 121, 167];
const FONT = "12px system-ui, sans-serif";

export function drawMarks(canvas, views) {
  drawTiles(canvas, views.tiles, (pen, tile) => {
    pen.strokeStyle = isActive(tile, views) ? "#4a5563" : "#20252b";
    pen.strokeRect(tile.left, tile.top, tile.width, tile.height);
    if (!views.hidden) {
      drawLayers(pen, tile, tile.earlier ? { styles: views.styles, layers: {} } : views);
      drawScribbles(pen, tile, views);
      drawCursor(pen, tile, views);
      if (!tile.earlier) drawCallipers(pen, tile, views);
    }
    drawCaptions(pen, tile, views);
  });
}

const isActive = (tile, views) =>
  !tile.earlier && tile.type === views.active && tile.sequence === views.sequence;

function drawLayers(pen, tile, { study, layers, styles }) {
  const fill = (slice, colours) => {
    const picture = new ImageData(...tile.size);
    slice.forEach((value, at) => {
      if (value) picture.data.set(colours(value), 4 * at);
    });
    tile.paint(pen, picture, { smooth: false });
  };
  const outline = (slice, region, dashed) => {
    const path = new Path2D();
    path.addPath(edges(slice, ...tile.size, region.labels, dashed), tile.toScreen);
    pen.strokeStyle = dashed ? "#fff" : `rgb(${region.rgb})`;
    pen.lineWidth = 1.25;
    pen.lineCap = "square";
    pen.stroke(path);
  };

  if (layers.uncertainty)
    fill(tile.sliceOf(layers.uncertainty), (level) => [...UNCERTAIN_RGB, 0.85 * level]);
  const labels = tile.earlier ? tile.earlier.mask : study.mask.labels;
  if (!labels) return;
  const slice = tile.sliceOf(labels);
  const filled = REGIONS.filter((region) => styles[region.key] === "fill");
  if (filled.length) {
    const innermost = (label) => filled.findLast((region) => region.labels.includes(label));
    const colours = LABELS.map((label) => (innermost(label) ? [...innermost(label).rgb, 115] : []));
    fill(slice, (label) => colours[label]);
  }
  const reference = layers.reference && tile.sliceOf(layers.reference);
  if (styles.whole_tumour !== "off") outline(slice, CAVITY, false);
  for (const region of REGIONS) {
    if (styles[region.key] === "outline") outline(slice, region, false);
    if (reference && styles[region.key] !== "off") outline(reference, region, true);
  }
}

function drawScribbles(pen, tile, { scribbles, cursor }) {
  const through = tile.axes[2];
  for (const { voxel, inside } of scribbles) {
    if (voxel[through] !== cursor[through]) continue;
    const [x, y] = tile.pixelOf(voxel);
    pen.fillStyle = inside ? "#fff" : "#e69f00";
    pen.fillRect(x - 1.5, y - 1.5, 3, 3);
  }
}

/** The voxel edges between a region and the rest. */
function edges(slice, width, height, labels, dashed) {
  const member = LABELS.map((label) => labels.includes(label));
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
      if (dashed && (row + column) % 4 > 1) continue;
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

function drawCallipers(pen, tile, { callipers }) {
  if (!callipers?.liesOn(tile)) return;
  callipers.lines.forEach((line) => {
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
    const text = `${callipers.lengthOf(line).toFixed(1)} mm`;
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
  const lacks = tile.earlier && !(tile.sequence in tile.earlier.windows) ? "no " : "";
  const place = tile.earlier ? `earlier: ${tile.earlier.name}` : `${tile.name} ${slice}`;
  write(pen, `${lacks}${SCANS[tile.sequence]}, ${place}`, left + 8, top + 14, "left");
  if (views.hidden) write(pen, "Overlays hidden", left + width - 8, top + 14, "right", "#e69f00");
  if (!isActive(tile, views)) return;
  const shown = views.windowOf(tile.sequence);
  const digits = shown.width < 20 ? 2 : 0;
  const text = `W ${shown.width.toFixed(digits)}  L ${shown.level.toFixed(digits)}`;
  write(pen, text, left + 8, top + height - 12, "left");
}

function write(pen, text, x, y, textAlign, fillStyle = "#aab3be") {
  Object.assign(pen, { font: FONT, textAlign, textBaseline: "middle", fillStyle });
  Object.assign(pen, { strokeStyle: "#000", lineWidth: 3, lineJoin: "round" });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}
