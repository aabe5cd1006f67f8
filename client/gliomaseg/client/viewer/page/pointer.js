// The mouse on the slice views.

import { beginLine } from "./callipers.js";
import { $ } from "./dom.js";
import { STRONGEST } from "./proposal.js";
import { session } from "./session.js";

const WHEEL_PIXELS_A_SLICE = 40;
const PIXELS_TO_FULL_STRENGTH = 200;

/** What a press starts: `move` gets the pointer's place and the one before, and `end` follows. */
function dragFor(tool, tile, start) {
  const { views, editor } = session;
  const inTile = (action) => (at, last) => action(tile.voxelAt(last), tile.voxelAt(at), tile);
  const moveEnd = (end) => ({ move: (at) => Object.assign(end, tile.voxelAt(at)) });
  const gripped = ["move", "ruler"].includes(tool) && views.callipers?.endAt(tile, start);
  if (gripped && !views.hidden) return moveEnd(gripped);
  switch (tool) {
    case "move":
      return { move: (at) => tile.contains(at) && views.goTo(tile.voxelAt(at)) };
    case "pan":
      return { move: ([x, y], [lastX, lastY]) => views.pan([x - lastX, y - lastY], tile) };
    case "window":
      return {
        move: ([x, y], [lastX, lastY]) =>
          views.adjustWindow(x - lastX, y - lastY, tile.sequence, tile.earlier),
      };
    case "ruler":
      return moveEnd(beginLine(views, tile, tile.voxelAt(start)));
  }
  if (editor.waiting) return null;
  if (editor.painting)
    return { move: inTile(editor.stroke.bind(editor)), end: () => editor.finish() };
  const sequence = tile.sequence === "subtraction" ? "t1c" : tile.sequence;
  if (tool === "watershed")
    return { move: inTile(editor.scribble.bind(editor)), end: () => editor.flood(sequence) };
  if (tool === "remove") return { end: () => editor.removeLesion(tile.voxelAt(start)) };
  views.goTo(tile.voxelAt(start)); // so that the other views show the preview too
  const proposed = editor.begin(views.cursor, sequence);
  const distanceTo = ([x, y]) => Math.hypot(x - start[0], y - start[1]);
  return {
    move: (at) => editor.setStrength((STRONGEST * distanceTo(at)) / PIXELS_TO_FULL_STRENGTH),
    end: () => proposed.then(() => editor.finish()),
  };
}

export function startPointer() {
  const canvas = $("#marks");
  const placeOf = (event) => [event.offsetX, event.offsetY];
  const tileAt = (event) => session.views.tiles.find((tile) => tile.contains(placeOf(event)));
  let drag = null;
  let wheeled = 0;

  canvas.onpointerdown = (event) => {
    const tile = tileAt(event);
    const chosen = tile?.earlier ? "move" : session.editor.tool; // that visit is only looked at
    const tool = [event.shiftKey ? "pan" : chosen, "pan", "window"][event.button];
    if (!tile || !tool || drag) return;
    const at = placeOf(event);
    canvas.setPointerCapture(event.pointerId);
    Object.assign(session.views, { active: tile.type, sequence: tile.sequence });
    drag = { last: at, ...dragFor(tool, tile, at) };
    drag.move?.(at, at);
    session.views.redraw();
  };
  canvas.onpointermove = (event) => {
    const { views, editor } = session;
    const at = placeOf(event);
    if (drag) {
      drag.move?.(at, drag.last);
      drag.last = at;
    } else views.active = tileAt(event)?.type ?? views.active;
    views.brush = editor.painting && { at, radiusMm: editor.radiusMm };
    views.redraw("marks");
  };
  canvas.onpointerup = canvas.onpointercancel = () => {
    const ended = drag;
    drag = null;
    return ended?.end?.();
  };
  canvas.onpointerleave = () => {
    session.views.brush = null;
    session.views.redraw("marks");
  };
  canvas.ondblclick = () => session.editor.tool === "move" && session.views.toggleLayout("single");
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) return session.views.zoomBy(Math.exp(-event.deltaY / 400));
    wheeled += event.deltaY;
    if (Math.abs(wheeled) < WHEEL_PIXELS_A_SLICE) return;
    session.views.step(2, -Math.sign(wheeled));
    wheeled = 0;
  };
}
