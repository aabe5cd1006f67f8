import { SCANS } from "./anatomy.js";
import { $, element } from "./dom.js";
import { session } from "./session.js";

const PAN_PIXELS = 40;

/** Bind the keys, and list them in the help. */
export function startKeys() {
  const click = (selector) => () => $(selector).click();
  const tool = (name) => () => session.editor.choose(name);
  const move = (direction, voxels) => () => session.views.step(direction, voxels);
  const pan = (x, y) => () => session.views.pan([x * PAN_PIXELS, y * PAN_PIXELS]);
  const nextView = (steps) => {
    session.views.active = (session.views.active + steps) % 3;
    session.views.redraw();
  };
  const toggleHidden = () => {
    session.views.hidden = !session.views.hidden;
    session.views.redraw("marks");
  };
  const sequences = Object.keys(SCANS).map((key, at) => [
    at + 1,
    click(`#sequences [value=${key}]`),
  ]);
  const groups = [
    ["1 to 5", "T1, T1c, T2, FLAIR, subtraction", Object.fromEntries(sequences)],
    ["↑ ↓, wheel", "Next or previous slice", { arrowup: move(2, 1), arrowdown: move(2, -1) }],
    ["PgUp PgDn", "Five slices", { pageup: move(2, 5), pagedown: move(2, -5) }],
    ["← →", "Another view", { arrowleft: () => nextView(2), arrowright: () => nextView(1) }],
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
    ["F, double click", "One view, or all", { f: () => session.views.toggleLayout("single") }],
    ["Q", "The sequences side by side", { q: () => session.views.toggleLayout("sequences") }],
    [
      "+ −, Ctrl + wheel",
      "Zoom",
      {
        "+": () => session.views.zoomBy(1.25),
        "=": () => session.views.zoomBy(1.25),
        "-": () => session.views.zoomBy(0.8),
      },
    ],
    [
      "Ctrl + arrows, P, Shift + drag",
      "Pan",
      {
        "ctrl+arrowleft": pan(1, 0),
        "ctrl+arrowright": pan(-1, 0),
        "ctrl+arrowup": pan(0, 1),
        "ctrl+arrowdown": pan(0, -1),
        p: tool("pan"),
      },
    ],
    ["W, right drag", "Window", { w: tool("window") }],
    [
      ", .",
      "Narrower or wider window",
      {
        ",": () => session.views.adjustWindow(-30, 0),
        ".": () => session.views.adjustWindow(30, 0),
      },
    ],
    [
      "< >",
      "Darker or brighter",
      {
        "<": () => session.views.adjustWindow(0, 20),
        ">": () => session.views.adjustWindow(0, -20),
      },
    ],
    ["0", "Reset zoom and window", { 0: () => session.views.reset() }],
    ["N, L", "Next measurement, ruler", { n: () => session.nextMeasurement(), l: tool("ruler") }],
    ["O", "Outline or fill", { o: () => session.toggleFill() }],
    ["H", "Hide or show overlays", { h: toggleHidden }],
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
    [
      "C, T, G, S",
      "Correct in 3D, threshold, grow, watershed",
      { c: tool("reach"), t: tool("threshold"), g: tool("grow"), s: tool("watershed") },
    ],
    [
      "[ ]",
      "Brush size, or strength",
      { "[": () => session.editor.nudge(-1), "]": () => session.editor.nudge(1) },
    ],
    ["A", "Apply the tool at the cursor", { a: () => session.editor.applyAtCursor() }],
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
    if (named && (event.target.matches("[type=range]") || $(":popover-open"))) return;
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
