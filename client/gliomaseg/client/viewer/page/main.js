import { REGIONS, SEQUENCES, transform } from "./anatomy.js";
import { $, element, onPicked, press, toast } from "./dom.js";
import { Editor } from "./editor.js";
import { startKeys } from "./keys.js";
import { startOpening } from "./opening.js";
import { showReport } from "./panel.js";
import { startPointer } from "./pointer.js";
import { Render } from "./render.js";
import { startResults } from "./results.js";
import { Study } from "./study.js";
import { Views } from "./views.js";

const views = new Views();
const render = new Render();
const editor = new Editor(views, onEdit);
let study = null;

const actions = {
  goTo(diameters, value) {
    views.showCallipers(study.callipers(diameters));
    press("#lesions", value);
  },
  remove(lesion) {
    editor.apply("remove", transform(study.display.fromMask, lesion.voxel));
    editor.finish();
  },
  setStyle(region, style) {
    views.styles[region] = style;
    views.redraw("marks");
    render.update(views.styles);
  },
  toggleFill() {
    const style = Object.values(views.styles).includes("fill") ? "outline" : "fill";
    for (const { key } of REGIONS) if (views.styles[key] !== "off") views.styles[key] = style;
    views.redraw("marks");
    for (const select of $("#regions").querySelectorAll("select")) {
      if (select.value !== "off") select.value = style;
    }
  },
  toggleHidden() {
    views.hidden = !views.hidden;
    views.redraw("marks");
  },
  nextView(steps) {
    views.active = (views.active + steps) % 3;
    views.redraw();
  },
  nextMeasurement() {
    const buttons = [...$("#lesions").querySelectorAll("button[value]")];
    const shown = buttons.findIndex((button) => button.ariaPressed === "true");
    buttons[(shown + 1) % buttons.length]?.click();
  },
};

function showStatus() {
  $("#edited").hidden = !study.report.edited && !study.dirty;
  $("#edited").textContent = study.dirty ? "edited, not saved" : "edited";
  $("#accept").hidden = !study.canAccept;
  $("#save").classList.toggle("due", study.dirty);
  $("#undo").disabled = !study.mask.canUndo;
  $("#redo").disabled = !study.mask.canRedo;
  $("aside").ariaBusy = study.measuring;
  $("#reference-layer").hidden = !study.hasReference;
  $("#show-reference").disabled = !study.hasReference;
  $("#add-reference").hidden = study.hasReference;
}

async function onEdit() {
  const edited = study;
  edited.noteEdit();
  views.callipers = null;
  views.redraw("marks");
  showStatus();
  await edited.sync();
  if (edited !== study || study.measuring) return;
  showStatus();
  showReport(study, views.styles, actions);
  render.update(views.styles);
}

async function showSequence(sequence) {
  await views.show(sequence);
  press("#sequences", views.sequence);
}

async function showLayer(layer) {
  const shown = study;
  const box = $(`#show-${layer}`);
  if (box.checked) shown[layer] ??= await shown.voxels(layer);
  if (shown !== study) return;
  views.layers[layer] = box.checked && shown[layer];
  views.redraw("marks");
}

async function show(description) {
  study = description && new Study(description);
  if (!study) return;
  const { sequences, lesions, not_assessed } = study.report;
  const first = ["flair", "t2"].find((key) => key in sequences);
  await started;
  views.open(study);
  await Promise.all([study.loadMask(), study.scan(first)]);
  await showSequence(first);
  editor.choose("move");
  for (const button of $("#sequences").children) button.disabled = !(button.value in sequences);
  $("#label [value='3']").disabled = not_assessed.includes("enhancing_tumour");
  $("#label").value = 2;
  $("#download-dicom").hidden = !study.hasDicom;
  $("#show-uncertainty").checked = $("#show-reference").checked = false;
  showStatus();
  showReport(study, views.styles, actions);
  if (lesions.length) actions.goTo(lesions[0].diameters, "1");
  views.drawNow();
  // The 3D view waits until the slices are on screen, and never shows an earlier study.
  delete $("#render").dataset.study;
  requestAnimationFrame(() => setTimeout(() => study && render.open(study, views.styles), 50));
}

for (const [value, name] of Object.entries(SEQUENCES)) {
  const onclick = () => showSequence(value);
  $("#sequences").append(element("button", { type: "button", value, onclick }, name));
}
for (const layer of ["uncertainty", "reference"])
  $(`#show-${layer}`).onchange = () => showLayer(layer);
for (const button of document.querySelectorAll("dialog .close")) {
  button.onclick = () => button.closest("dialog").close();
}
$("#accept").onclick = async () => {
  await study.accept();
  showStatus();
  showReport(study, views.styles, actions);
};
$("#add-reference").onclick = () => $("#reference-dialog").showModal();
$("#pick-reference").onclick = () => $("#reference-file").click();
onPicked("#reference-file", async ([file]) => {
  const scored = study;
  $("#reference-dialog").close();
  await scored.sync();
  const query = { batch: crypto.randomUUID(), name: file.name, labels: $("#convention").value };
  Object.assign(scored, await (await scored.call("reference", query, file)).json());
  showStatus();
  showReport(study, views.styles, actions);
  $("#show-reference").click();
});
addEventListener("beforeunload", (event) => study?.dirty && event.preventDefault());
addEventListener("unhandledrejection", ({ reason }) => toast(reason.message, { error: true }));

const started = views.start().catch(() => {
  throw new Error("The viewer needs WebGL 2, which this browser lacks or has turned off.");
});
startPointer(views, editor);
startKeys(views, editor, actions);
startResults(() => study, showStatus);
startOpening({ show, current: () => study });
