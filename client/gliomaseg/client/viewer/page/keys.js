import { SEQUENCES } from "./anatomy.js";
import { $, element } from "./dom.js";

/** Bind the keys, and list them in the help. */
export function startKeys(views, editor, actions) {
  const click = (selector) => () => $(selector).click();
  const tool = (name) => () => editor.choose(name);
  const move = (direction, voxels) => () => views.step(direction, voxels);
  const sequences = Object.keys(SEQUENCES).map((key, at) => [
    at + 1,
    click(`#sequences [value=${key}]`),
  ]);
  const groups = [
    ["1 2 3 4", "T1, T1c, T2, FLAIR", Object.fromEntries(sequences)],
    ["↑ ↓, wheel", "Next or previous slice", { arrowup: move(2, 1), arrowdown: move(2, -1) }],
    ["PgUp PgDn", "Five slices", { pageup: move(2, 5), pagedown: move(2, -5) }],
    [
      "← →",
      "Another view",
      { arrowleft: () => actions.nextView(2), arrowright: () => actions.nextView(1) },
    ],
    [
      "Shift + arrows",
      "Move the cursor",
      {
        "shift+arrowleft": move(0, 1),
        "shift+arrowright": move(0, -1),
        "shift+arrowup": move(1, 1),
        "shift+arrowdown": move(1, -1),
      },
    ],
    ["F, double click", "One view, or all", { f: () => views.toggleSingle() }],
    [
      "+ −, Ctrl + wheel",
      "Zoom",
      {
        "+": () => views.zoomBy(1.25),
        "=": () => views.zoomBy(1.25),
        "-": () => views.zoomBy(0.8),
      },
    ],
    ["Shift + drag", "Pan", {}],
    ["W, right drag", "Window", { w: tool("window") }],
    [
      ", .",
      "Narrower or wider window",
      { ",": () => views.adjustWindow(-30, 0), ".": () => views.adjustWindow(30, 0) },
    ],
    [
      "< >",
      "Darker or brighter",
      { "<": () => views.adjustWindow(0, 20), ">": () => views.adjustWindow(0, -20) },
    ],
    ["0", "Reset zoom and window", { 0: () => views.reset() }],
    ["N", "Next measurement", { n: actions.nextMeasurement }],
    ["O", "Outline or fill", { o: actions.toggleFill }],
    ["H", "Hide or show overlays", { h: actions.toggleHidden }],
    [
      "U, R",
      "Uncertainty, reference",
      { u: click("#show-uncertainty"), r: click("#show-reference") },
    ],
    [
      "M, B, E, X",
      "Move, brush, erase, remove lesion",
      {
        m: tool("move"),
        escape: tool("move"),
        b: tool("brush"),
        e: tool("erase"),
        x: tool("remove"),
      },
    ],
    ["[ ]", "Brush size", { "[": () => editor.resize(-1), "]": () => editor.resize(1) }],
    ["A", "Apply the tool at the cursor", { a: () => editor.applyAtCursor() }],
    [
      "Ctrl + Z, Ctrl + Y",
      "Undo, redo",
      { "ctrl+z": click("#undo"), "ctrl+y": click("#redo"), "ctrl+shift+z": click("#redo") },
    ],
    ["Ctrl + S", "Save", { "ctrl+s": click("#save") }],
    ["?", "This list", { "?": click("#help") }],
  ];
  $("#keys dl").append(
    ...groups.flatMap(([keys, does]) => [element("dt", {}, keys), element("dd", {}, does)]),
  );
  const bindings = new Map(groups.flatMap((group) => Object.entries(group[2])));

  const onKey = (event) => {
    if (document.body.dataset.state !== "ready" || $("dialog[open]") || event.altKey) return;
    const named = event.key.length > 1;
    if (named && (event.target.matches("select, [type=range]") || $(":popover-open"))) return;
    const control = event.ctrlKey || event.metaKey;
    const prefix =
      (control ? "ctrl+" : "") + (event.shiftKey && (named || control) ? "shift+" : "");
    const action = bindings.get(prefix + event.key.toLowerCase());
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  addEventListener("keydown", onKey, { capture: true });
}
