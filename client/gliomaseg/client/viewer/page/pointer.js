// The mouse on the slice views.

import { $ } from "./dom.js";

const WHEEL_PIXELS_A_SLICE = 40;

export function startPointer(views, editor) {
  const canvas = $("#marks");
  const placeOf = (event) => [event.offsetX, event.offsetY];
  const tileAt = (event) => views.tiles.find((tile) => tile.contains(placeOf(event)));
  let drag = null;
  let wheeled = 0;

  function dragTo(at) {
    const { tile, tool, last } = drag;
    const moved = [at[0] - last[0], at[1] - last[1]];
    drag.last = at;
    if (tool === "pan") views.pan(tile, moved);
    else if (tool === "window") views.adjustWindow(...moved);
    else if (tool === "move") views.goTo(tile.voxelAt(at));
    else if (tool !== "remove") editor.apply(tool, tile.voxelAt(last), tile.voxelAt(at), tile.axes);
  }

  canvas.onpointerdown = (event) => {
    const tile = tileAt(event);
    if (!tile || drag) return;
    const tool = [event.shiftKey ? "pan" : editor.tool, "pan", "window"][event.button];
    if (!tool) return;
    const at = placeOf(event);
    canvas.setPointerCapture(event.pointerId);
    views.active = tile.type;
    drag = { tile, tool, last: at };
    if (tool === "remove") editor.apply(tool, tile.voxelAt(at));
    dragTo(at);
    views.redraw("marks");
  };
  canvas.onpointermove = (event) => {
    if (drag) dragTo(placeOf(event));
    else views.active = tileAt(event)?.type ?? views.active;
    views.brush = editor.painting && { at: placeOf(event), radiusMm: editor.radiusMm };
    views.redraw("marks");
  };
  canvas.onpointerup = canvas.onpointercancel = () => {
    drag = null;
    editor.finish();
  };
  canvas.onpointerleave = () => {
    views.brush = null;
    views.redraw("marks");
  };
  canvas.ondblclick = () => editor.tool === "move" && views.toggleSingle();
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) return views.zoomBy(Math.exp(-event.deltaY / 400));
    wheeled += event.deltaY;
    if (Math.abs(wheeled) < WHEEL_PIXELS_A_SLICE) return;
    views.step(2, -Math.sign(wheeled));
    wheeled = 0;
  };
}
