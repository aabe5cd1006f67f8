// Connects the page's controls to whichever study is open.

import { SCANS } from "./anatomy.js";
import { $, element, toast } from "./dom.js";
import { startKeys } from "./keys.js";
import { startOpening } from "./opening.js";
import { startPointer } from "./pointer.js";
import { startReference } from "./reference.js";
import { startResults } from "./results.js";
import { session } from "./session.js";

function onChosen(group, action) {
  $(group).onclick = ({ target }) => target.value && action(target.value);
}

for (const [value, name] of Object.entries(SCANS)) {
  $("#sequences").append(element("button", { type: "button", value }, name));
}
onChosen("#sequences", (sequence) => session.views.show(sequence));
onChosen("#layouts", (layout) => session.views.setLayout(layout));
onChosen("#zoom", (factor) => session.views.zoomBy(Number(factor)));
onChosen("#tools", (tool) => session.editor.choose(tool));
onChosen("#tissues", (tissue) => session.editor.chooseTissue(tissue));
$("#fit").onclick = () => session.views.reset();
$("#undo").onclick = () => session.editor.undo();
$("#redo").onclick = () => session.editor.redo();
$("#restore").onclick = () => session.editor.restoreModel();
$("#fill-between").onclick = () => session.editor.fillBetween();
$("#radius").oninput = ({ target }) => session.editor.setRadius(target.valueAsNumber);
$("#strength").oninput = ({ target }) => session.editor.setStrength(target.valueAsNumber);
$("#strength").onchange = () => session.editor.finish();
// A slider that kept the focus would take the arrow keys.
for (const slider of ["#radius", "#strength"]) $(slider).onpointerup = () => $("#marks").focus();
for (const layer of ["uncertainty", "reference"]) {
  $(`#show-${layer}`).onchange = ({ target }) => session.showLayer(layer, target.checked);
}
for (const button of document.querySelectorAll("dialog .close")) {
  button.onclick = () => button.closest("dialog").close();
}
$("#accept").onclick = async () => {
  await session.study.change("accept");
  session.showPanel();
};
new ResizeObserver(() => session?.views.redraw()).observe($("#stage"));
addEventListener("beforeunload", (event) => session?.study.dirty && event.preventDefault());
addEventListener("unhandledrejection", ({ reason }) => toast(reason.message, { error: true }));

startPointer();
startKeys();
startResults();
startReference();
startOpening();
